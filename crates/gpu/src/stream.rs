use wgpu::{Buffer, BufferDescriptor, BufferSize, BufferUsages, QueueWriteBufferView};

use crate::Gpu;

/// A buffer that grows to hold what it is given.
pub(crate) struct Stream {
    pub buffer: Buffer,
}

impl Stream {
    pub fn new(gpu: &Gpu, usage: BufferUsages) -> Self {
        Self::of(gpu, usage | BufferUsages::COPY_DST, 16)
    }

    fn of(gpu: &Gpu, usage: BufferUsages, size: u64) -> Self {
        let wanted = BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        Self { buffer: gpu.device.create_buffer(&wanted) }
    }

    /// Makes room for so many bytes, unless the GPU allows too few. What it held is lost if it grows.
    pub fn reserve(&mut self, gpu: &Gpu, bytes: usize) -> Option<()> {
        if bytes as u64 > self.buffer.size() {
            let limits = gpu.device.limits();
            let most = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size);
            let size = Some(bytes.next_power_of_two() as u64).filter(|&size| size <= most)?;
            *self = Self::of(gpu, self.buffer.usage(), size);
        }
        Some(())
    }

    /// Where to write so many of its bytes, from `start` on, if there are any to write.
    pub fn writer(&self, gpu: &Gpu, start: usize, bytes: usize) -> Option<QueueWriteBufferView> {
        gpu.queue.write_buffer_with(&self.buffer, start as u64, BufferSize::new(bytes as u64)?)
    }

    /// Replaces what it holds, if this fits.
    pub fn fill(&mut self, gpu: &Gpu, bytes: &[u8]) -> Option<()> {
        self.reserve(gpu, bytes.len())?;
        if let Some(mut writer) = self.writer(gpu, 0, bytes.len()) {
            writer.copy_from_slice(bytes);
        }
        Some(())
    }
}
