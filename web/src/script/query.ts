import { BODY_SHAPE_NAMES, QUERY_HIT_NUMBERS, QueryKey, QueryOperation } from "../boundary.js";
import { Body, type Shape, shapeAmong } from "./body.js";
import { finite, finiteRectangle, finiteVector, flag, given, group, knownKeys, list, refuse } from "./check.js";
import { ask, bridge } from "./core.js";
import { type Rect, rows, vec, type Vec2Like } from "./vectors.js";
import type { RayHit, World } from "./world.js";

/** Which bodies a query sees. With none of these it sees all, paused ones and sensors too, and never a wall. */
export interface Filter {
  /** Only those of these groups. */
  groups?: readonly number[];
  /** None of these groups. */
  ignore?: readonly number[];
  /** Not this one. */
  except?: Body;
  /** Only what can stop a body: no sensor, nothing paused, and nothing that meets only the walls. */
  solid?: boolean;
}

/** No body is in this group, so it stands for an empty list. */
const NO_GROUP = 64;

/** Some of a world's bodies, from `world.query`. It can be kept, and always answers for the end of the latest step. */
export class Query {
  readonly #world: World;
  readonly #filter: number[];

  /** @internal */
  constructor(world: World, filter: Filter) {
    knownKeys("a query's filter", filter, ["groups", "ignore", "except", "solid"]);
    const { groups, ignore = [], except, solid = false } = filter;
    const each = (key: QueryKey, name: string, value: unknown): number[] =>
      list(name, value, "a list of groups").flatMap((it) => [key, group(`a group in \`${name}\``, it)]);
    this.#world = world;
    this.#filter = [
      ...(groups === undefined ? [] : [QueryKey.Group, NO_GROUP, ...each(QueryKey.Group, "groups", groups)]),
      ...each(QueryKey.Ignore, "ignore", ignore),
      ...(except === undefined ? [] : [QueryKey.Except, except instanceof Body ? except.keyIn(world) : refuse("except", except, "a body")]),
      ...(flag("solid", solid) ? [QueryKey.Solid, 0] : []),
    ];
  }

  /** All that it sees, in the order to draw them. */
  get bodies(): Body[] {
    return this.#bodies(QueryOperation.Bodies);
  }

  /** The bodies that hold a point, front first. */
  bodiesAt(point: Vec2Like): Body[] {
    return this.#bodies(QueryOperation.BodiesAt, ...finiteVector("point", point));
  }

  /** The bodies that reach into an area, front first. */
  bodiesIn(area: Rect): Body[] {
    return this.#bodies(QueryOperation.BodiesIn, ...finiteRectangle("area", area));
  }

  /** The bodies that come within a distance of a point, front first. */
  bodiesNear(point: Vec2Like, distance: number): Body[] {
    return this.#bodies(QueryOperation.BodiesNear, ...finiteVector("point", point), finite("distance", distance));
  }

  /** What a straight line enters, nearest first. A body that it starts in is left out. */
  ray(from: Vec2Like, to: Vec2Like): RayHit[] {
    return this.#hits(QueryOperation.Ray, from, to);
  }

  /** The first of those. It looks no further. */
  firstHit(from: Vec2Like, to: Vec2Like): RayHit | undefined {
    return this.#hits(QueryOperation.FirstHit, from, to)[0];
  }

  /** The first body that a shape runs into as it moves straight. It passes what it only grazes, and what it starts in. */
  cast(shape: Shape, from: Vec2Like, to: Vec2Like): RayHit | undefined {
    const [kind, numbers] = shapeAmong(given("the shape", shape, BODY_SHAPE_NAMES), "a cast");
    return this.#hits(QueryOperation.Cast, from, to, [QueryKey.Shape, kind, ...numbers])[0];
  }

  #bodies(operation: QueryOperation, ...numbers: readonly number[]): Body[] {
    bridge.offer(this.#filter);
    return ask("query", this.#world.handle, operation, ...numbers).map((key) => this.#world.roster.body(key));
  }

  #hits(operation: QueryOperation, from: Vec2Like, to: Vec2Like, shape: number[] = []): RayHit[] {
    const ends = [...finiteVector("from", from), ...finiteVector("to", to)];
    bridge.offer([...this.#filter, ...shape]);
    return rows(ask("query", this.#world.handle, operation, ...ends), QUERY_HIT_NUMBERS).map(([key, x, y, across, down, distance]) =>
      ({ body: this.#world.roster.body(key), point: vec([x, y]), normal: vec([across, down]), distance }));
  }
}
