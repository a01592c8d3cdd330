use std::rc::Rc;

use bytemuck::cast_slice;
use carom_base::Result;
use carom_canvas::list::DisplayList;
use carom_raster::Raster;
use carom_text::Typesetter;
use wgpu::{
    BindGroupLayout, BindingResource, BufferBinding, BufferSize, BufferUsages, RenderPipeline,
};

use crate::batcher::{Batch, Batcher};
use crate::instances::SpriteInstance;
use crate::stream::Stream;
use crate::texels::Texels;
use crate::{Gpu, Target, pipelines};

/// From one view to the next in their buffer. No GPU asks for a greater alignment.
const VIEW_BYTES: usize = 256;

/// How a frame reached its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// The GPU drew it, perhaps with some layers from the processor.
    Instances,
    /// The processor painted it whole.
    Picture,
}

/// Draws frames on the GPU, and reuses its memory from one to the next.
pub struct Renderer {
    gpu: Gpu,
    batcher: Batcher,
    layout: BindGroupLayout,
    /// These two are by the kind of instance.
    pipelines: [[RenderPipeline; 2]; 3],
    instances: [Stream; 3],
    /// The target's size, with each rectangle that is clipped to.
    views: Stream,
    texels: Texels,
    alphas: Stream,
}

impl Renderer {
    /// One that sets text with this typesetter.
    pub fn new(gpu: &Gpu, typesetter: Rc<Typesetter>) -> Self {
        let (layout, pipelines) = pipelines::for_marks(&gpu.device);
        Self {
            gpu: gpu.clone(),
            batcher: Batcher::new(typesetter),
            layout,
            pipelines,
            instances: [(); 3].map(|()| Stream::new(gpu, BufferUsages::VERTEX)),
            views: Stream::new(gpu, BufferUsages::UNIFORM),
            texels: Texels::new(gpu),
            alphas: Stream::new(gpu, BufferUsages::STORAGE),
        }
    }

    /// Gives the target the raster's latest frame. It doesn't wait for the GPU.
    pub fn draw(&mut self, raster: &mut Raster, target: &mut Target) -> Result<Route> {
        let size = raster.picture().size();
        target.resize(&self.gpu, size.map(u32::from));
        self.gpu.check()?;
        let route = if raster.unpainted().and_then(|list| self.send(list, size)).is_some() {
            self.draw_batches(target);
            Route::Instances
        } else {
            target.write(&self.gpu, raster.finish());
            Route::Picture
        };
        self.gpu.check().map(|()| route)
    }

    /// Sends the GPU a list's instances, unless the list is one for the processor or they don't fit.
    fn send(&mut self, list: &DisplayList, size: [u16; 2]) -> Option<()> {
        self.batcher.sort(list, size)?;
        let (gpu, [sprites, images, strips]) = (&self.gpu, &mut self.instances);
        let batches = &mut self.batcher.batches;
        let starts = self.texels.place(gpu, &batches.pixmaps)?;
        batches.images.iter_mut().for_each(|image| image.pixels = starts[image.pixels as usize]);
        images.fill(gpu, cast_slice(&batches.images))?;
        strips.fill(gpu, cast_slice(&batches.strips))?;
        self.alphas.fill(gpu, &batches.coverage.alphas)?;
        let views = batches.clips.rectangles.iter().map(|clip| {
            let (center, mut view) = (clip.center(), [0.0; VIEW_BYTES / 4]);
            let numbers = [
                size[0].into(),
                size[1].into(),
                center.x,
                center.y,
                clip.width() / 2.0,
                clip.height() / 2.0,
            ];
            view[..numbers.len()].copy_from_slice(&numbers.map(|number| number as f32));
            view
        });
        self.views.fill(gpu, cast_slice(views.collect::<Vec<_>>().as_flattened()))?;

        // There may be millions, so they go straight to the GPU's memory.
        const BYTES: usize = size_of::<SpriteInstance>();
        sprites.reserve(gpu, list.sprites.len() * BYTES)?;
        if let Some(mut writer) = sprites.writer(gpu, 0, list.sprites.len() * BYTES) {
            let bytes =
                list.sprites.iter().map(|sprite| bytemuck::cast(SpriteInstance::from(sprite)));
            writer.slice(..).into_chunks::<BYTES>().0.write_iter(bytes);
        }
        Some(())
    }

    fn draw_batches(&self, target: &Target) {
        let (Gpu { device, queue, .. }, batches) = (&self.gpu, &self.batcher.batches);
        let view = BufferBinding {
            buffer: &self.views.buffer,
            offset: 0,
            size: BufferSize::new(VIEW_BYTES as u64),
        };
        let [texels, alphas] =
            [&self.texels.stream, &self.alphas].map(|it| it.buffer.as_entire_binding());
        let group =
            pipelines::bind(device, &self.layout, [BindingResource::Buffer(view), texels, alphas]);
        pipelines::pass(device, queue, &target.texture, batches.background, |pass| {
            for Batch { kind, adds, clip, instances } in &batches.all {
                pass.set_bind_group(0, &group, &[(clip * VIEW_BYTES) as u32]);
                pass.set_pipeline(&self.pipelines[*kind as usize][usize::from(*adds)]);
                pass.set_vertex_buffer(0, self.instances[*kind as usize].buffer.slice(..));
                pass.draw(0..4, instances.clone());
            }
        });
    }
}
