//! A scene in somebody's page.
//!
//! What the page sets is input, so that it is recorded and rewound, and the scene takes it only at its next step. Until
//! then the page reads and sees a preview: a copy that has taken it in a step of no length.

use std::any::Any;

use carom::{Canvas, Event, Game, Result, Settings, Step};
use carom_base::warn;
use carom_input::Queue;
use carom_scene::Scene;

/// A frame this close to a step's end, in seconds, is at that end but for rounding.
const ROUNDING: f64 = 1e-9;

pub struct Embedded {
    pub scene: Scene,
    preview: Option<Preview>,
    /// Whether the page has been told that the motion is approximate.
    has_warned: bool,
}

struct Preview {
    scene: Scene,
    time: f64,
    /// The latest value for each name, in order.
    settings: Vec<(String, f64)>,
}

impl Embedded {
    pub fn new(scene: Scene) -> Self {
        Self { scene, preview: None, has_warned: false }
    }

    /// A formula's value at a time within the latest step, or else in the preview. It is NaN if its body is gone.
    pub fn value(&mut self, text: &str, time: f64) -> Result<f64> {
        // The scene itself always compiles it, since that starts the meters that it names.
        let formula = self.scene.formula("get", text)?;
        let value = match &mut self.preview {
            Some(Preview { scene, time, .. }) => {
                let formula = scene.formula("get", text)?;
                scene.value(&formula, *time)?
            }
            None => self.scene.value(&formula, time)?,
        };
        Ok(value.unwrap_or(f64::NAN))
    }

    /// Adds a setting to the preview, unless the scene would stop for it. `step` has no length, and follows the latest.
    pub fn preview(&mut self, name: &str, value: f64, mut step: Step) -> Result {
        let earlier = self.preview.iter().flat_map(|it| &it.settings).filter(|it| it.0 != name);
        let settings: Vec<_> = earlier.cloned().chain([(name.to_owned(), value)]).collect();
        let (mut scene, mut queue) = (self.scene.clone(), Queue::default());
        for (name, value) in settings.iter().cloned() {
            queue.push(Event::Set { name, value })?;
        }
        queue.feed(&mut step.input);
        scene.update(&mut step)?;
        self.preview = Some(Preview { scene, time: step.time, settings });
        Ok(())
    }
}

impl Game for Embedded {
    fn settings(&self) -> Settings {
        self.scene.settings()
    }

    fn update(&mut self, step: &mut Step) -> Result {
        self.preview = None;
        self.scene.update(step)?;
        if !step.is_replayed_for_host() {
            crate::events::tell(&self.scene);
            if let Some(reason) = self.scene.approximation().filter(|_| !self.has_warned) {
                warn(format_args!("the motion is only approximate, because {reason}"));
                self.has_warned = true;
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let due = self.preview.as_ref().filter(|it| canvas.time() + ROUNDING >= it.time);
        due.map_or(&self.scene, |preview| &preview.scene).draw(canvas);
    }

    fn state_hash(&self) -> Option<u64> {
        self.scene.state_hash()
    }

    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        self.scene.is_small().then(|| {
            Box::new(Self { has_warned: self.has_warned, ..Self::new(self.scene.clone()) }) as _
        })
    }

    fn as_any_for_host(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }
}
