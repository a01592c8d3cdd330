use std::sync::{Arc, OnceLock};

use carom_base::{Error, Result};
use wgpu::{
    Adapter, Device, DeviceDescriptor, DeviceType, Instance, InstanceDescriptor, PollType,
    PowerPreference, Queue, RequestAdapterOptions, Surface,
};

/// A device, with the first thing that went wrong on it. `wgpu` would panic at that.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) adapter: Adapter,
    pub(crate) device: Device,
    pub(crate) queue: Queue,
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// The fastest that there is, for drawing off the screen.
    pub fn open() -> Result<Self> {
        Self::open_for(&instance(), None)
    }

    pub(crate) fn open_for(instance: &Instance, surface: Option<&Surface>) -> Result<Self> {
        let options = RequestAdapterOptions {
            power_preference: PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter =
            pollster::block_on(instance.request_adapter(&options)).map_err(|_| no_gpu())?;
        let wanted = DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).map_err(failed)?;
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&fault), Arc::clone(&fault));
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(format!("{error}"))));
        device.set_device_lost_callback(move |_, _| _ = on_loss.set("it was lost".into()));
        Ok(Self { adapter, device, queue, fault })
    }

    /// What its driver calls it.
    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    /// Whether it is only a program on the processor.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }

    /// Waits until it has done all that it was given.
    pub fn wait(&self) -> Result {
        self.device.poll(PollType::wait_indefinitely()).map_err(failed)?;
        self.check()
    }

    /// Gives it up, as when its driver is reset.
    pub fn lose(&self) {
        self.device.destroy();
        _ = self.wait();
    }

    pub(crate) fn check(&self) -> Result {
        self.fault.get().map_or(Ok(()), |fault| Err(failed(fault)))
    }
}

pub(crate) fn instance() -> Instance {
    Instance::new(InstanceDescriptor::new_without_display_handle_from_env())
}

pub(crate) fn no_gpu() -> Error {
    Error::new("no GPU with Vulkan, Metal or Direct3D 12 was found")
}

/// On one line.
pub(crate) fn failed(cause: impl std::fmt::Display) -> Error {
    let words: Vec<_> = cause.to_string().split_whitespace().map(str::to_owned).collect();
    Error::new(format!("the GPU failed: {}", words.join(" ").trim_end_matches('.')))
}
