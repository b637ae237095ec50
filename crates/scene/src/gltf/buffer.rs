//! The binary chunk, and the accessors that describe it.

use gltf_json as json;
use json::accessor::{ComponentType, GenericComponentType, Type};
use json::buffer::{Target, View};
use json::validation::Checked::Valid;
use json::{Accessor, Index};

use super::{Writer, finite};

impl Writer<'_> {
    /// Appends bytes as a view of their own.
    pub(super) fn view(&mut self, bytes: &[u8], target: Option<Target>) -> Index<View> {
        let start = self.binary.len();
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.root.push(View {
            buffer: Index::new(0),
            byte_length: bytes.len().into(),
            byte_offset: Some(start.into()),
            byte_stride: None,
            name: None,
            target: target.map(Valid),
            extensions: None,
            extras: None,
        })
    }

    /// Scalars or vectors of `N` floats.
    pub(super) fn floats<const N: usize>(
        &mut self,
        values: impl IntoIterator<Item = [f32; N]>,
        target: Option<Target>,
    ) -> Index<Accessor> {
        let numbers = values.into_iter().flatten();
        let bytes: Vec<_> = numbers.map(|n| finite(n).to_le_bytes()).collect();
        self.accessor(bytes.as_flattened(), ComponentType::F32, N, target)
    }

    /// The same with their range, which positions and key times must state.
    pub(super) fn bounded_floats<const N: usize>(
        &mut self,
        values: impl IntoIterator<Item = [f32; N]>,
        target: Option<Target>,
    ) -> Index<Accessor> {
        let (mut min, mut max) = ([f32::MAX; N], [f32::MIN; N]);
        let values = values.into_iter().inspect(|value| {
            for (axis, number) in value.map(finite).into_iter().enumerate() {
                min[axis] = min[axis].min(number);
                max[axis] = max[axis].max(number);
            }
        });
        let index = self.floats(values, target);
        let accessor = &mut self.root.accessors[index.value()];
        accessor.min = Some(min.as_slice().into());
        accessor.max = Some(max.as_slice().into());
        index
    }

    /// Linear colours, in 16 bits: 8 would band in the dark.
    pub(super) fn colors(&mut self, colors: impl Iterator<Item = [f32; 4]>) -> Index<Accessor> {
        let scaled = colors.flatten().map(|c| (c * 65535.0).round() as u16);
        let bytes: Vec<_> = scaled.map(u16::to_le_bytes).collect();
        let target = Some(Target::ArrayBuffer);
        let index = self.accessor(bytes.as_flattened(), ComponentType::U16, 4, target);
        self.root.accessors[index.value()].normalized = true;
        index
    }

    /// Vertex indices, in 16 bits if they fit. glTF reserves 65,535.
    pub(super) fn indices(&mut self, indices: &[u32]) -> Index<Accessor> {
        let target = Some(Target::ElementArrayBuffer);
        if indices.iter().all(|&index| index < u32::from(u16::MAX)) {
            let bytes: Vec<_> = indices.iter().map(|&i| (i as u16).to_le_bytes()).collect();
            self.accessor(bytes.as_flattened(), ComponentType::U16, 1, target)
        } else {
            let bytes: Vec<_> = indices.iter().map(|i| i.to_le_bytes()).collect();
            self.accessor(bytes.as_flattened(), ComponentType::U32, 1, target)
        }
    }

    fn accessor(
        &mut self,
        bytes: &[u8],
        component: ComponentType,
        width: usize,
        target: Option<Target>,
    ) -> Index<Accessor> {
        let view = self.view(bytes, target);
        self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset: None,
            count: (bytes.len() / (component.size() * width)).into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid([Type::Scalar, Type::Vec2, Type::Vec3, Type::Vec4][width - 1]),
            min: None,
            max: None,
            name: None,
            normalized: false,
            sparse: None,
            extensions: None,
            extras: None,
        })
    }

    /// Declares the binary chunk, once nothing more will be added to it.
    pub(super) fn close_buffer(&mut self) {
        if !self.binary.is_empty() {
            self.root.push(json::Buffer {
                byte_length: self.binary.len().into(),
                name: None,
                uri: None,
                extensions: None,
                extras: None,
            });
        }
    }
}
