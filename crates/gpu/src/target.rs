use carom_base::Result;
use carom_canvas::Image;
use carom_raster::{Picture, straight};
use wgpu::*;

use crate::Gpu;
use crate::device::failed;

/// Premultiplied, and blended as the levels stand, as the raster back end's are.
pub(crate) const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// A picture on the GPU. It starts as one transparent pixel.
pub struct Target {
    pub(crate) texture: Texture,
}

impl Target {
    /// One on this device.
    pub fn new(gpu: &Gpu) -> Self {
        Self::of(gpu, [1, 1])
    }

    fn of(gpu: &Gpu, [width, height]: [u32; 2]) -> Self {
        let texture = gpu.device.create_texture(&TextureDescriptor {
            label: None,
            size: Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        Self { texture }
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.texture.width(), self.texture.height()]
    }

    pub(crate) fn resize(&mut self, gpu: &Gpu, size: [u32; 2]) {
        if size != self.size() {
            *self = Self::of(gpu, size);
        }
    }

    /// Takes the pixels of a picture of its size.
    pub(crate) fn write(&self, gpu: &Gpu, picture: &Picture) {
        let (bytes, stride) = picture.bytes();
        gpu.queue.write_texture(
            self.texture.as_image_copy(),
            bytes,
            rows_of(stride as u32),
            self.texture.size(),
        );
    }

    /// Waits for its pixels.
    pub fn read(&self, gpu: &Gpu) -> Result<Image> {
        let [width, height] = self.size();
        let stride = (4 * width).next_multiple_of(COPY_BYTES_PER_ROW_ALIGNMENT);
        let (size, usage) = (
            u64::from(stride) * u64::from(height),
            BufferUsages::COPY_DST | BufferUsages::MAP_READ,
        );
        let buffer = &gpu.device.create_buffer(&BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let into = TexelCopyBufferInfo { buffer, layout: rows_of(stride) };
        encoder.copy_texture_to_buffer(self.texture.as_image_copy(), into, self.texture.size());
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(MapMode::Read, .., drop);
        gpu.wait()?;
        let bytes = buffer.get_mapped_range(..).map_err(failed)?;
        let pixels =
            bytes.chunks(stride as usize).flat_map(|row| &row.as_chunks().0[..width as usize]);
        Image::from_rgba(width, height, pixels.flat_map(|&pixel| straight(pixel)).collect())
    }
}

fn rows_of(bytes: u32) -> TexelCopyBufferLayout {
    TexelCopyBufferLayout { bytes_per_row: Some(bytes), ..Default::default() }
}
