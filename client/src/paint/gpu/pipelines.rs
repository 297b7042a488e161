//! The three things that the GPU is asked to do: draw shapes, print masks, and invert.

use bevy::prelude::*;

use crate::paint::instance::Instance;

pub const CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
const ATTRIBUTES: [wgpu::VertexAttribute; 8] = wgpu::vertex_attr_array![
    0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4,
    4 => Float32x4, 5 => Float32x4, 6 => Unorm8x4, 7 => Unorm8x4,
];

pub struct Pipelines {
    pub shapes: wgpu::RenderPipeline,
    pub print: wgpu::RenderPipeline,
    pub negate: wgpu::RenderPipeline,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let corners = wgpu::VertexBufferLayout {
            array_stride: size_of_val(&CORNERS[0]) as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![8 => Float32x2],
        };
        let instances = wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &ATTRIBUTES,
        };
        let buffers = [corners, instances];
        let create = |module, entry_point, buffers, blend| {
            let target =
                wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL };
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(entry_point),
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: default(),
                    buffers,
                },
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..default()
                },
                depth_stencil: None,
                multisample: default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(entry_point),
                    compilation_options: default(),
                    targets: &[Some(target)],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let shapes = device
            .create_shader_module(wgpu::include_wgsl!("../../../../assets/shaders/shapes.wgsl"));
        let page = device
            .create_shader_module(wgpu::include_wgsl!("../../../../assets/shaders/print.wgsl"));
        let over = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        let color =
            wgpu::BlendComponent { src_factor: wgpu::BlendFactor::OneMinusDst, ..default() };
        Self {
            shapes: create(&shapes, "shade", &buffers[..], Some(over)),
            print: create(&page, "print", &buffers[..1], None),
            negate: create(
                &page,
                "negate",
                &buffers[..1],
                Some(wgpu::BlendState { color, ..over }),
            ),
        }
    }
}
