//! Top-down pictures of caves and scenes, as SVG and PNG.
