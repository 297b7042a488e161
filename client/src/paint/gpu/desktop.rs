//! Draws the picture through wgpu.

use std::time::Duration;

use bevy::prelude::*;
use bevy_window::{PrimaryWindow, RawHandleWrapper};
use bevy_winit::{UpdateMode, WinitSettings};
use futures_util::FutureExt;

use super::pipelines::{CORNERS, Pipelines};
use crate::{
    paint::{MAX_SHAPES, Picture, atlas::ATLAS_PIXELS, instance::Instance},
    platform,
};

const RESTING_FRAME: Duration = Duration::from_millis(34);

struct Gpu {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    atlas: wgpu::Texture,
    atlas_bindings: wgpu::BindGroup,
    /// Ink's offscreen image, and what the print shader reads it through.
    masks: Option<(wgpu::TextureView, wgpu::BindGroup)>,
    press: wgpu::Buffer,
    corners: wgpu::Buffer,
    instances: wgpu::Buffer,
}

/// Exclusive, so that it runs on the thread that owns the window.
pub fn present(
    world: &mut World,
    windows: &mut QueryState<&RawHandleWrapper, With<PrimaryWindow>>,
) {
    let Ok(window) = windows.single(world) else { return };
    let window = &window.clone();
    if !world.contains_non_send::<Gpu>() {
        let gpu = Gpu::open(window).unwrap_or_else(|cause| {
            platform::fail(&format!("the graphics could not be started: {cause}"))
        });
        world.insert_non_send(gpu);
    }
    world.resource_scope(|world, mut picture: Mut<Picture>| {
        world.non_send_mut::<Gpu>().draw(&mut picture);
        let mode = if picture.is_at_rest {
            UpdateMode::reactive_low_power(RESTING_FRAME)
        } else {
            UpdateMode::Continuous
        };
        world.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });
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

        let buffer = |size: usize, usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size as u64,
                usage: usage | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        };
        let corners = buffer(size_of_val(&CORNERS), wgpu::BufferUsages::VERTEX);
        let instances = buffer(MAX_SHAPES * size_of::<Instance>(), wgpu::BufferUsages::VERTEX);
        let press = buffer(size_of::<[f32; 4]>(), wgpu::BufferUsages::UNIFORM);
        queue.write_buffer(&corners, 0, bytemuck::cast_slice(&CORNERS));
        let pipelines = Pipelines::new(&device, config.format);
        let (atlas, atlas_bindings) = create_atlas(&device, &pipelines.shapes);
        Ok(Self {
            surface,
            config,
            device,
            queue,
            pipelines,
            atlas,
            atlas_bindings,
            masks: None,
            press,
            corners,
            instances,
        })
    }

    fn draw(&mut self, picture: &mut Picture) {
        let is_first = self.masks.is_none();
        if picture.pixels != uvec2(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = picture.pixels.into();
            self.surface.configure(&self.device, &self.config);
            self.masks = Some(self.create_masks());
        }
        let frame = match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(frame)
            | wgpu::CurrentSurfaceTexture::Suboptimal(frame) => frame,
            wgpu::CurrentSurfaceTexture::Occluded | wgpu::CurrentSurfaceTexture::Timeout => {
                return platform::wait_out_unshown_frame();
            }
            _ => return self.surface.configure(&self.device, &self.config),
        };
        self.upload(picture);

        let (screen, shapes) = (frame.texture.create_view(&default()), picture.instances.len());
        let mut encoder = self.device.create_command_encoder(&default());
        // A driver finishes compiling a shader when it is first used, which must not be in a fight.
        if is_first {
            self.encode(&mut encoder, &screen, shapes, true, true);
        }
        self.encode(&mut encoder, &screen, shapes, picture.is_ink(), picture.negative);
        self.queue.submit([encoder.finish()]);
        frame.present();
    }

    fn encode(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        screen: &wgpu::TextureView,
        shapes: usize,
        printed: bool,
        negative: bool,
    ) {
        let masks = self.masks.as_ref().filter(|_| printed);
        let mut pass = self.begin_pass(encoder, masks.map_or(screen, |(view, _)| view));
        pass.set_pipeline(&self.pipelines.shapes);
        pass.set_bind_group(0, &self.atlas_bindings, &[]);
        pass.set_vertex_buffer(1, self.instances.slice(..));
        pass.draw(0..CORNERS.len() as u32, 0..shapes as u32);
        if let Some((_, bindings)) = masks {
            drop(pass);
            pass = self.begin_pass(encoder, screen);
            pass.set_pipeline(&self.pipelines.print);
            pass.set_bind_group(0, bindings, &[]);
            pass.draw(0..3, 0..1);
        }
        if negative {
            pass.set_pipeline(&self.pipelines.negate);
            pass.draw(0..3, 0..1);
        }
    }

    fn begin_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'a> {
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            store: wgpu::StoreOp::Store,
        };
        let target =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..default()
        });
        pass.set_vertex_buffer(0, self.corners.slice(..));
        pass
    }

    fn create_masks(&self) -> (wgpu::TextureView, wgpu::BindGroup) {
        let size = uvec2(self.config.width, self.config.height);
        let texture = create_texture(
            &self.device,
            size,
            self.config.format,
            wgpu::TextureUsages::RENDER_ATTACHMENT,
        );
        let view = texture.create_view(&default());
        let resources = [wgpu::BindingResource::TextureView(&view), self.press.as_entire_binding()];
        let bindings = bind(&self.device, &self.pipelines.print, resources);
        (view, bindings)
    }

    fn upload(&self, picture: &mut Picture) {
        self.queue.write_buffer(&self.instances, 0, bytemuck::cast_slice(&picture.instances));
        self.queue.write_buffer(&self.press, 0, bytemuck::bytes_of(&super::press(picture)));
        for patch in picture.glyphs.atlas.patches.drain(..) {
            let origin = wgpu::Origin3d { x: patch.corner.x, y: patch.corner.y, z: 0 };
            self.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.atlas.as_image_copy() },
                &patch.distances(),
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(patch.size.x), ..default() },
                wgpu::Extent3d { width: patch.size.x, height: patch.size.y, ..default() },
            );
        }
    }
}

fn create_atlas(
    device: &wgpu::Device,
    pipeline: &wgpu::RenderPipeline,
) -> (wgpu::Texture, wgpu::BindGroup) {
    let (size, format) = (UVec2::splat(ATLAS_PIXELS), wgpu::TextureFormat::R8Unorm);
    let atlas = create_texture(device, size, format, wgpu::TextureUsages::COPY_DST);
    let smooth = wgpu::FilterMode::Linear;
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: smooth,
        min_filter: smooth,
        ..default()
    });
    let view = atlas.create_view(&default());
    let resources =
        [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)];
    (atlas, bind(device, pipeline, resources))
}

fn create_texture(
    device: &wgpu::Device,
    size: UVec2,
    format: wgpu::TextureFormat,
    written_by: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, ..default() },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | written_by,
        view_formats: &[],
    })
}

fn bind(
    device: &wgpu::Device,
    pipeline: &wgpu::RenderPipeline,
    [first, second]: [wgpu::BindingResource; 2],
) -> wgpu::BindGroup {
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry { binding: 0, resource: first },
            wgpu::BindGroupEntry { binding: 1, resource: second },
        ],
    })
}
