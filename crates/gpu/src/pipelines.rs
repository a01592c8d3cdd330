//! Builds the pipelines of `marks.wgsl` and `screen.wgsl`.

use wgpu::*;

use crate::instances::Kind;
use crate::target::FORMAT;

/// For each kind of instance, one that lays it over the target and one that adds it.
pub(crate) fn for_marks(device: &Device) -> (BindGroupLayout, [[RenderPipeline; 2]; 3]) {
    let buffer = |binding, visibility, ty| {
        let ty =
            BindingType::Buffer { ty, has_dynamic_offset: binding == 0, min_binding_size: None };
        BindGroupLayoutEntry { binding, visibility, ty, count: None }
    };
    let storage = BufferBindingType::Storage { read_only: true };
    let entries = &[
        buffer(0, ShaderStages::VERTEX_FRAGMENT, BufferBindingType::Uniform),
        buffer(1, ShaderStages::FRAGMENT, storage),
        buffer(2, ShaderStages::FRAGMENT, storage),
    ];
    let group =
        device.create_bind_group_layout(&BindGroupLayoutDescriptor { label: None, entries });
    let layout =
        PipelineLayoutDescriptor { bind_group_layouts: &[Some(&group)], ..Default::default() };
    let (layout, module) = (
        device.create_pipeline_layout(&layout),
        device.create_shader_module(include_wgsl!("marks.wgsl")),
    );
    let add = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::OVER };
    let pipelines = Kind::ALL.map(|kind| {
        let (name, size, attributes) = kind.layout();
        let instances = VertexBufferLayout {
            array_stride: size as u64,
            step_mode: VertexStepMode::Instance,
            attributes: &attributes,
        };
        [BlendComponent::OVER, add].map(|both| {
            let target = ColorTargetState {
                blend: Some(BlendState { color: both, alpha: both }),
                ..FORMAT.into()
            };
            pipeline(device, &module, name, Some(&layout), &[Some(instances.clone())], target)
        })
    });
    (group, pipelines)
}

pub(crate) fn for_screen(device: &Device, format: TextureFormat) -> RenderPipeline {
    let module = device.create_shader_module(include_wgsl!("screen.wgsl"));
    pipeline(device, &module, "screen", None, &[], format.into())
}

fn pipeline(
    device: &Device,
    module: &ShaderModule,
    name: &str,
    layout: Option<&PipelineLayout>,
    buffers: &[Option<VertexBufferLayout>],
    target: ColorTargetState,
) -> RenderPipeline {
    let (vertex, fragment) = (format!("{name}_vertex"), format!("{name}_fragment"));
    device.create_render_pipeline(&RenderPipelineDescriptor {
        label: Some(name),
        layout,
        vertex: VertexState {
            module,
            entry_point: Some(&vertex),
            compilation_options: Default::default(),
            buffers,
        },
        fragment: Some(FragmentState {
            module,
            entry_point: Some(&fragment),
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: PrimitiveState {
            topology: PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: MultisampleState::default(),
        multiview_mask: None,
        cache: None,
    })
}

pub(crate) fn bind(
    device: &Device,
    layout: &BindGroupLayout,
    resources: [BindingResource; 3],
) -> BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// Clears a texture to a premultiplied colour, has it drawn on, and sends that to the GPU.
pub(crate) fn pass(
    device: &Device,
    queue: &Queue,
    texture: &Texture,
    clear: [u8; 4],
    draw: impl FnOnce(&mut RenderPass),
) {
    let ([r, g, b, a], view) =
        (clear.map(|level| f64::from(level) / 255.0), &texture.create_view(&Default::default()));
    let ops = Operations { load: LoadOp::Clear(Color { r, g, b, a }), store: StoreOp::Store };
    let color_attachments =
        &[Some(RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
    let mut encoder = device.create_command_encoder(&Default::default());
    draw(
        &mut encoder
            .begin_render_pass(&RenderPassDescriptor { color_attachments, ..Default::default() }),
    );
    queue.submit([encoder.finish()]);
}
