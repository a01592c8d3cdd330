//! What the GPU draws, as `marks.wgsl` reads it.

use bytemuck::{Pod, Zeroable};
use carom_canvas::list::Sprite;
use carom_raster::Placement;
use wgpu::{VertexAttribute, vertex_attr_array};

/// A kind of instance, which has its own shaders and its own buffer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Sprite,
    Image,
    Strip,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Sprite, Self::Image, Self::Strip];

    /// What its shaders' names start with, its size in bytes, and its fields.
    pub fn layout(self) -> (&'static str, usize, Vec<VertexAttribute>) {
        match self {
            Self::Sprite => {
                let fields = vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4];
                ("sprite", size_of::<SpriteInstance>(), fields.into())
            }
            Self::Image => {
                let fields = vertex_attr_array![
                    0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x3, 4 => Uint32x2
                ];
                ("image", size_of::<ImageInstance>(), fields.into())
            }
            Self::Strip => {
                let fields = vertex_attr_array![0 => Uint16x4, 1 => Uint32, 2 => Unorm8x4];
                ("strip", size_of::<StripInstance>(), fields.into())
            }
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SpriteInstance {
    center: [f32; 2],
    /// A circle's is its radius, and then a negative number.
    half_size: [f32; 2],
    color: [u8; 4],
}

impl From<&Sprite> for SpriteInstance {
    #[inline]
    fn from(&Sprite { center, half_size: [across, down], color, round }: &Sprite) -> Self {
        let down = f32::from_bits(down.to_bits() | u32::from(round) << 31);
        Self { center, half_size: [across, down], color: color.to_rgba() }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ImageInstance {
    center: [f32; 2],
    /// These four are of the two axes of its [`Placement`].
    halves: [f32; 2],
    units: [[f32; 2]; 2],
    middles: [f32; 2],
    densities: [f32; 2],
    size: [f32; 2],
    alpha: f32,
    /// Which of the frame's pixmaps it shows, until that is replaced by where the pixmap starts among the texels.
    pub pixels: u32,
    smooth: u32,
}

impl ImageInstance {
    pub fn new(
        Placement { center, axes }: Placement,
        size: [u16; 2],
        alpha: f64,
        smooth: bool,
    ) -> Self {
        Self {
            center,
            halves: axes.map(|axis| axis.half),
            units: axes.map(|axis| axis.unit),
            middles: axes.map(|axis| axis.middle),
            densities: axes.map(|axis| axis.density),
            size: size.map(f32::from),
            alpha: alpha as f32,
            pixels: 0,
            smooth: smooth.into(),
        }
    }
}

/// Four rows of a path's pixels.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StripInstance {
    /// Left, top, right and bottom.
    pub sides: [u16; 4],
    /// Its first column among the alphas, or [`Self::SOLID`].
    pub column: u32,
    /// Premultiplied.
    pub color: [u8; 4],
}

impl StripInstance {
    pub const SOLID: u32 = u32::MAX;
}
