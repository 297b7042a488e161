//! Puts the picture on the screen.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, RawHandleWrapper},
};
use futures_util::FutureExt;

use super::{MAX_SHAPES, Picture, glyphs::ATLAS_PIXELS, shape::Instance};
use crate::platform;

const CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];

struct Gpu {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    atlas: wgpu::Texture,
    bindings: wgpu::BindGroup,
    corners: wgpu::Buffer,
    instances: wgpu::Buffer,
}

/// Exclusive, so that it runs on the thread that owns the window.
pub fn present(
    world: &mut World,
    windows: &mut QueryState<&RawHandleWrapper, With<PrimaryWindow>>,
) {
    let Ok(window) = windows.single(world) else { return };
    if !world.contains_non_send::<Gpu>() {
        let gpu = Gpu::open(window).unwrap_or_else(|cause| {
            platform::fail(&format!("the graphics could not be started: {cause}"))
        });
        world.insert_non_send(gpu);
    }
    world.resource_scope(|world, mut picture: Mut<Picture>| {
        world.non_send_mut::<Gpu>().draw(&mut picture)
    });
}

impl Gpu {
    fn open(window: &RawHandleWrapper) -> Result<Self, Box<dyn std::error::Error>> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        #[expect(unsafe_code, reason = "Bevy lends out a window's handle in no other way")]
        // SAFETY: the handle must stay on the window's thread. `present` runs there, and keeps the
        // surface as non-send data.
        let surface = instance.create_surface(unsafe { window.get_handle() })?;

        // Only WebGPU, which is not compiled in, makes these futures wait.
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..default() };
        let adapter = instance.request_adapter(&options).now_or_never().ok_or("no adapter")??;
        let required_limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let request =
            adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..default() });
        let (device, queue) = request.now_or_never().ok_or("no device")??;

        // Colours are blended as sRGB values, as in a web page: thin text keeps its weight.
        let mut config = surface.get_default_config(&adapter, 0, 0).ok_or("no surface")?;
        config.format = config.format.remove_srgb_suffix();
        config.present_mode = wgpu::PresentMode::AutoVsync;
        config.desired_maximum_frame_latency = 1;

        let buffer = |size: usize| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size as u64,
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        };
        let (corners, instances) =
            (buffer(size_of_val(&CORNERS)), buffer(MAX_SHAPES * size_of::<Instance>()));
        queue.write_buffer(&corners, 0, bytemuck::cast_slice(&CORNERS));
        let pipeline = create_pipeline(&device, config.format);
        let (atlas, bindings) = create_atlas(&device, &pipeline);
        Ok(Self { surface, config, device, queue, pipeline, atlas, bindings, corners, instances })
    }

    fn draw(&mut self, picture: &mut Picture) {
        if picture.pixels != uvec2(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = picture.pixels.into();
            self.surface.configure(&self.device, &self.config);
        }
        let frame = match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(frame)
            | wgpu::CurrentSurfaceTexture::Suboptimal(frame) => frame,
            _ => return self.surface.configure(&self.device, &self.config),
        };
        self.upload(picture);

        let mut encoder = self.device.create_command_encoder(&default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &frame.texture.create_view(&default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, self.corners.slice(..));
        pass.set_vertex_buffer(1, self.instances.slice(..));
        pass.draw(0..CORNERS.len() as u32, 0..picture.instances.len() as u32);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        frame.present();
    }

    fn upload(&self, picture: &mut Picture) {
        self.queue.write_buffer(&self.instances, 0, bytemuck::cast_slice(&picture.instances));
        for patch in picture.glyphs.patches.drain(..) {
            let origin = wgpu::Origin3d { x: patch.corner.x, y: patch.corner.y, z: 0 };
            self.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.atlas.as_image_copy() },
                &patch.distances,
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(patch.size.x), ..default() },
                wgpu::Extent3d { width: patch.size.x, height: patch.size.y, ..default() },
            );
        }
    }
}

fn create_pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module =
        &device.create_shader_module(wgpu::include_wgsl!("../../../assets/shaders/shapes.wgsl"));
    let buffers = &[
        wgpu::VertexBufferLayout {
            array_stride: size_of_val(&CORNERS[0]) as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![8 => Float32x2],
        },
        wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &Instance::ATTRIBUTES,
        },
    ];
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let targets =
        &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::COLOR })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("shapes"),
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
            entry_point: None,
            compilation_options: default(),
            targets,
        }),
        multiview_mask: None,
        cache: None,
    })
}

fn create_atlas(
    device: &wgpu::Device,
    pipeline: &wgpu::RenderPipeline,
) -> (wgpu::Texture, wgpu::BindGroup) {
    let atlas = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("glyphs"),
        size: wgpu::Extent3d { width: ATLAS_PIXELS, height: ATLAS_PIXELS, ..default() },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::R8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    });
    let smooth = wgpu::FilterMode::Linear;
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: smooth,
        min_filter: smooth,
        ..default()
    });
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&atlas.create_view(&default())),
            },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
        ],
    });
    (atlas, bindings)
}
