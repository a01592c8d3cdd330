//! Puts a screen's pictures in its window: from the GPU if that is wanted and works, and else from the processor.

use std::num::NonZeroU32;
use std::sync::Arc;

use carom_base::{Error, Result, warn};
use winit::window::Window;

use crate::screen::Screen;

type Buffers = softbuffer::Surface<Arc<Window>, Arc<Window>>;

pub(crate) struct Surface {
    pub window: Arc<Window>,
    /// With whether it has shown a frame. A window has this or buffers, and never both.
    #[cfg(feature = "gpu")]
    gpu: Option<(carom_gpu::Presenter, bool)>,
    buffers: Option<Buffers>,
}

impl Surface {
    pub fn new(window: Window, wants_gpu: bool, screen: &mut Screen) -> Self {
        let mut surface = Self {
            window: Arc::new(window),
            #[cfg(feature = "gpu")]
            gpu: None,
            buffers: None,
        };
        if wants_gpu {
            surface.open_gpu(screen);
        }
        surface
    }

    /// Says whether the frame was shown. If it wasn't, it is still to be.
    pub fn present(&mut self, screen: &mut Screen) -> Result<bool> {
        #[cfg(feature = "gpu")]
        while let Some((mut presenter, has_shown)) = self.gpu.take() {
            match presenter.present(screen.shown(), || self.window.pre_present_notify()) {
                Ok(shown) => {
                    self.gpu = Some((presenter, has_shown || shown));
                    return Ok(shown);
                }
                // A device that has worked may only have been reset.
                Err(_) if has_shown => {
                    drop(presenter);
                    self.open_gpu(screen);
                }
                Err(cause) => fall_back(&cause, screen),
            }
        }
        let buffers = match &mut self.buffers {
            Some(buffers) => buffers,
            none => {
                let context = softbuffer::Context::new(Arc::clone(&self.window)).map_err(failed)?;
                none.insert(Buffers::new(&context, Arc::clone(&self.window)).map_err(failed)?)
            }
        };
        let side = |pixels: f64| NonZeroU32::new(pixels as u32).unwrap_or(NonZeroU32::MIN);
        buffers.resize(side(screen.size.x), side(screen.size.y)).map_err(failed)?;
        let mut buffer = buffers.buffer_mut().map_err(failed)?;
        screen.show(&mut buffer);
        self.window.pre_present_notify();
        buffer.present().map(|()| true).map_err(failed)
    }

    #[cfg(feature = "gpu")]
    fn open_gpu(&mut self, screen: &mut Screen) {
        match carom_gpu::Presenter::new(Arc::clone(&self.window), screen.game.typesetter()) {
            Ok(presenter) => {
                if presenter.gpu.is_software() && !screen.is_for_gpu {
                    warn(format_args!(
                        "the GPU is {}, which is software, and slow",
                        presenter.gpu.name()
                    ));
                }
                (self.gpu, screen.is_for_gpu) = (Some((presenter, false)), true);
            }
            Err(cause) => fall_back(&cause, screen),
        }
    }

    #[cfg(not(feature = "gpu"))]
    fn open_gpu(&mut self, screen: &mut Screen) {
        fall_back(&Error::new("this was built without Carom's feature `gpu`"), screen);
    }
}

fn fall_back(cause: &Error, screen: &mut Screen) {
    warn(format_args!("{cause}, so the processor will draw"));
    screen.is_for_gpu = false;
}

pub(crate) fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the window failed: {cause}"))
}
