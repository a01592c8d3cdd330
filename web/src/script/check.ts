// Checks what a caller gives, before it reaches wasm. Each builds its message only when it fails.

/** The most items of a list or an object, and letters of a text, that an error shows. */
const [ITEMS, LETTERS] = [6, 60];
const VECTOR = "[x, y] or { x, y }";

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** Typed arrays count. */
const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

function show(value: unknown, depth: number): string {
  if (typeof value === "string") return JSON.stringify(value.length > LETTERS ? `${value.slice(0, LETTERS)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (!isObject(value)) return String(value);
  const some = (count: number, item: (n: number) => string): string =>
    Array.from({ length: Math.min(count, depth > 0 ? ITEMS + 1 : 1) }, (_, n) => (depth > 0 && n < ITEMS ? item(n) : "…")).join(", ");
  if (isList(value)) return `[${some(value.length, (n) => show(value[n], depth - 1))}]`;
  const [kind, keys] = [value.constructor?.name ?? "Object", Object.keys(value)];
  if (kind !== "Object") return `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`;
  return keys.length > 0 ? `{ ${some(keys.length, (n) => `${keys[n]}: ${show(value[keys[n]], depth - 1)}`)} }` : "{}";
}

/** A short text of any value, for an error. */
export const describe = (value: unknown): string => show(value, 2);

/** Throws the error for a wrong value. A name of one word is set as code, and a phrase such as "a side" is left plain. */
export function refuse(name: string, value: unknown, wanted: string): never {
  throw new Error(`${/^[\w.[\]]+$/.test(name) ? `\`${name}\`` : name} is ${describe(value)}; it must be ${wanted}`);
}

/** NaN and the infinities pass, here and in `vector` and `rectangle`, for the engine to refuse with its range. */
export const number = (name: string, value: unknown): number => (typeof value === "number" ? value : refuse(name, value, "a number"));

export const finite = (name: string, value: unknown): number => (Number.isFinite(value) ? (value as number) : refuse(name, value, "a finite number"));

export const group = (name: string, value: unknown): number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) < 64 ? (value as number) : refuse(name, value, "a whole number from 0 to 63");

export const flag = (name: string, value: unknown): boolean => (typeof value === "boolean" ? value : refuse(name, value, "true or false"));

export const text = (name: string, value: unknown): string => (typeof value === "string" ? value : refuse(name, value, "a string"));

/** The two parts of `[x, y]` or `{ x, y }`, whatever they are. Anything else has none. */
export function axes(value: unknown): unknown[] {
  if (isObject(value) && "x" in value) return [value.x, value.y];
  return isList(value) && value.length === 2 ? [value[0], value[1]] : [];
}

function twoNumbers(value: unknown): [number, number] | undefined {
  const [x, y] = axes(value);
  return typeof x === "number" && typeof y === "number" ? [x, y] : undefined;
}

export const vector = (name: string, value: unknown, wanted = VECTOR): [number, number] => twoNumbers(value) ?? refuse(name, value, wanted);

export function finiteVector(name: string, value: unknown): [number, number] {
  const parts = vector(name, value);
  return parts.every(Number.isFinite) ? parts : refuse(name, value, "finite");
}

export function rectangle(name: string, value: unknown): [number, number, number, number] {
  const sides = isList(value) && value.length === 4 ? Array.from(value) : [undefined];
  if (sides.every((side) => typeof side === "number")) return sides as [number, number, number, number];
  return refuse(name, value, "[left, top, width, height]");
}

export function finiteRectangle(name: string, value: unknown): [number, number, number, number] {
  const sides = rectangle(name, value);
  return sides.every(Number.isFinite) ? sides : refuse(name, value, "finite");
}

/** A copy of a list, which must have `length` items if that is given. */
export const list = (name: string, value: unknown, wanted: string, length?: number): unknown[] =>
  isList(value) && value.length === (length ?? value.length) ? Array.from(value) : refuse(name, value, wanted);

/** The parts of a list of points, one after another. */
export const vectors = (name: string, value: unknown, wanted: string, length?: number): number[] =>
  list(name, value, wanted, length).flatMap((point, n) => twoNumbers(point) ?? refuse(`${name}[${n}]`, point, VECTOR));

/** A time within the latest step. With none it is NaN, which wasm takes for that step's end. */
export function moment(time: unknown): number {
  if (time === undefined) return NaN;
  return typeof time === "number" && !Number.isNaN(time) ? time : refuse("time", time, "a number");
}

/** The place of a value among the choices. */
export function choose<T>(name: string, value: unknown, choices: readonly T[]): number {
  const place = choices.indexOf(value as T);
  return place >= 0 ? place : refuse(name, value, `one of: ${choices.join(", ")}`);
}

/** Refuses all but an object with only these keys. `what` is a phrase such as "a body's options", and a key that is undefined isn't there. */
export function knownKeys(what: string, object: unknown, keys: readonly string[]): void {
  if (!isObject(object) || isList(object)) throw new Error(`${what} must be an object, not ${describe(object)}`);
  const unknown = Object.keys(object).find((key) => !keys.includes(key) && object[key] !== undefined);
  if (unknown !== undefined) throw new Error(`${what} can't have ${describe(unknown)}; the keys are: ${keys.join(", ")}`);
}

/** Those keys that are there, each with its value. */
export function given(what: string, object: object, keys: readonly string[]): [string, unknown][] {
  knownKeys(what, object, keys);
  return Object.entries(object).filter(([, value]) => value !== undefined);
}
