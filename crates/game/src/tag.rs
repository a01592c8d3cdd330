use std::any::Any;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

/// A game's own value on a body. Copies of a world share it until one of them changes it. The box keeps the pointer
/// thin, since every body has one.
#[derive(Clone, Default)]
pub(crate) struct Tag(Option<Arc<Box<dyn Any + Send + Sync>>>);

impl Tag {
    pub fn new(value: impl Any + Send + Sync) -> Self {
        Self(Some(Arc::new(Box::new(value))))
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        (***self.0.as_ref()?).downcast_ref()
    }

    pub fn get_mut<T: Any + Clone + Send + Sync>(&mut self) -> Option<&mut T> {
        if Arc::get_mut(self.0.as_mut()?).is_none() {
            *self = Self::new(self.get::<T>()?.clone());
        }
        Arc::get_mut(self.0.as_mut()?)?.downcast_mut()
    }
}

/// It is no part of how a body looks.
impl PartialEq for Tag {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if self.0.is_some() { "Some(..)" } else { "None" })
    }
}

// A world was promised to be both.
impl UnwindSafe for Tag {}
impl RefUnwindSafe for Tag {}
