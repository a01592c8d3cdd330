//! Plays the scene that the page gives as the file `carom:scene`.

use carom::{Canvas, Error, Game, Other, Result, Settings, Step};
use carom_base::page;
use carom_scene::{Options, Scene};

// SAFETY: the script only reads what it is pointed to, before it returns.
#[link(wasm_import_module = "carom")]
unsafe extern "C" {
    safe fn wants_contacts() -> bool;
    /// `names` holds both, with a zero between. `numbers` are the time, point, normal and impulse.
    safe fn contact(names: *const u8, length: usize, numbers: &[f64; 6]);
}

/// A scene that tells the page of its contacts.
struct Watched(Scene);

impl Game for Watched {
    fn settings(&self) -> Settings {
        self.0.settings()
    }

    fn update(&mut self, step: &mut Step) -> Result {
        let Self(scene) = self;
        scene.update(step)?;
        let contacts = if wants_contacts() { scene.world().contacts() } else { &[] };
        for met in contacts {
            let [a, b] = [Other::Body(met.a), met.b].map(|other| scene.name_of(other));
            let (names, at, normal) = (format!("{a}\0{b}"), met.point, met.normal);
            let numbers = [met.time, at.x, at.y, normal.x, normal.y, met.impulse];
            contact(names.as_ptr(), names.len(), &numbers);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }

    fn state_hash(&self) -> Option<u64> {
        self.0.state_hash()
    }

    fn checkpoint(&self) -> Option<Box<dyn Game>> {
        self.0.is_small().then(|| Box::new(Self(self.0.clone())) as _)
    }
}

fn text(name: &str) -> Result<String> {
    let wrong = |_| Error::new("the scene isn't UTF-8 text; save it as that");
    String::from_utf8(page::file(name.as_ref(), false)?).map_err(wrong)
}

fn read() -> Result<Watched> {
    let (source, set, mut options) = (text("carom:scene")?, text("carom:set")?, Options::default());
    let pairs = set.split('\0').filter_map(|pair| pair.split_once('='));
    options.overrides = pairs.map(|(key, value)| (key.into(), value.into())).collect();
    Scene::read(&source, &options).map(Watched).map_err(|diagnostic| diagnostic.placed_in(&source))
}

fn main() -> Result {
    carom::run(read)
}
