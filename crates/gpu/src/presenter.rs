use std::rc::Rc;

use carom_base::{Error, Result};
use carom_raster::Raster;
use carom_text::Typesetter;
use wgpu::*;

use crate::device::{failed, instance, no_gpu};
use crate::stream::Stream;
use crate::{Gpu, Renderer, Target, pipelines};

/// What a window shows.
pub struct Shown<'a> {
    /// The window's pixels.
    pub size: [u32; 2],
    /// It is laid on white.
    pub game: &'a mut Raster,
    /// The game's top left pixel.
    pub origin: [u32; 2],
    /// The colour around the game, as `0RGB`.
    pub bars: u32,
    /// It goes over both, at the top left.
    pub panel: Option<&'a mut Raster>,
}

/// Shows frames in a window, in step with its display. After an error it is of no more use, but a new one may be.
pub struct Presenter {
    /// What it draws with.
    pub gpu: Gpu,
    surface: Surface<'static>,
    format: TextureFormat,
    /// What the surface is set up for, unless that is out of date.
    size: Option<[u32; 2]>,
    renderer: Renderer,
    game: Target,
    panel: Target,
    pipeline: RenderPipeline,
    around: Stream,
}

impl Presenter {
    /// One that sets text with this typesetter.
    pub fn new(
        window: impl DisplayAndWindowHandle + 'static,
        typesetter: Rc<Typesetter>,
    ) -> Result<Self> {
        let instance = instance();
        let surface = instance.create_surface(window).map_err(|_| no_gpu())?;
        let gpu = Gpu::open_for(&instance, Some(&surface))?;
        // An sRGB format would encode the levels a second time.
        let is_plain =
            |format: &_| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let format = surface.get_capabilities(&gpu.adapter).formats.into_iter().find(is_plain);
        let format = format.ok_or_else(|| failed("it can't show eight bits a channel"))?;
        let presenter = Self {
            surface,
            format,
            size: None,
            renderer: Renderer::new(&gpu, typesetter),
            game: Target::new(&gpu),
            panel: Target::new(&gpu),
            pipeline: pipelines::for_screen(&gpu.device, format),
            around: Stream::new(&gpu, BufferUsages::UNIFORM),
            gpu,
        };
        presenter.gpu.check().map(|()| presenter)
    }

    /// Shows a frame, and says whether it did: a window that is hidden or changing size may not take one.
    /// `before` is called at the last moment.
    pub fn present(&mut self, shown: Shown, before: impl FnOnce()) -> Result<bool> {
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        if shown.size.iter().any(|&side| side > most) {
            return Err(Error::new(format!("the GPU can't show over {most} pixels along a side")));
        }
        self.renderer.draw(shown.game, &mut self.game)?;
        match shown.panel {
            Some(panel) => _ = self.renderer.draw(panel, &mut self.panel)?,
            None if self.panel.size() != [1, 1] => self.panel = Target::new(&self.gpu),
            None => {}
        }
        let Some(frame) = self.acquire(shown.size)? else { return Ok(false) };
        let (gpu @ Gpu { device, queue, .. }, [left, top]) = (&self.gpu, shown.origin);
        self.around.fill(gpu, bytemuck::cast_slice(&[left, top, shown.bars, 0]));
        let [game, panel] =
            [&self.game, &self.panel].map(|it| it.texture.create_view(&Default::default()));
        let resources = [
            BindingResource::TextureView(&game),
            BindingResource::TextureView(&panel),
            self.around.buffer.as_entire_binding(),
        ];
        let group = pipelines::bind(device, &self.pipeline.get_bind_group_layout(0), resources);
        pipelines::pass(device, queue, &frame.texture, [0; 4], |pass| {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.draw(0..3, 0..1);
        });
        gpu.check()?;
        before();
        queue.present(frame);
        gpu.check().map(|()| true)
    }

    /// Waits until the display has a texture free.
    fn acquire(&mut self, size @ [width, height]: [u32; 2]) -> Result<Option<SurfaceTexture>> {
        if self.size.replace(size) != Some(size) {
            let configuration = SurfaceConfiguration {
                usage: TextureUsages::RENDER_ATTACHMENT,
                format: self.format,
                color_space: SurfaceColorSpace::Auto,
                width,
                height,
                present_mode: PresentMode::Fifo,
                desired_maximum_frame_latency: 2,
                alpha_mode: CompositeAlphaMode::Auto,
                view_formats: Vec::new(),
            };
            self.surface.configure(&self.gpu.device, &configuration);
            self.gpu.check()?;
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => return Ok(Some(frame)),
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.size = None;
                return Ok(Some(frame));
            }
            CurrentSurfaceTexture::Outdated => self.size = None,
            CurrentSurfaceTexture::Lost => return Err(failed("its window was lost")),
            CurrentSurfaceTexture::Timeout
            | CurrentSurfaceTexture::Occluded
            | CurrentSurfaceTexture::Validation => {}
        }
        self.gpu.check().map(|()| None)
    }
}
