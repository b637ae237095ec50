// Generated from `levelwright::api`. `cargo test` says when it is stale, and how to renew it.

/** Each request's name, with what it takes and what it gives. */
export type Requests = {
  "project": { request: DescribeProject, response: ProjectInfo },
  "check": { request: Check, response: CheckReport },
  "folder": { request: ListFolder, response: Array<FileEntry> },
  "find": { request: FindFiles, response: Array<FileEntry> },
  "file": { request: DescribeFile, response: FileInfo },
  "fields": { request: ReadFields, response: Fields },
  "picture": { request: ReadPicture, response: Binary },
  "scene": { request: ViewLevel, response: Binary },
  "export": { request: ExportLevel, response: Binary },
  "draft": { request: Command, response: Outcome },
};

/**
 * What an [`Edit`] does to its field.
 */
export type Action = { "set": unknown } | { "insert": unknown } | "copy" | "remove" | "reset";

/**
 * A response that is not JSON. Cheap to clone.
 */
export type Binary = Blob;

/**
 * How a surface covers what is behind it.
 */
export type Blend = "opaque" | { "cutout": number } | "alpha" | "add" | "subtract";

/**
 * A box along the axes.
 */
export type Bounds = {
/**
 * The least corner.
 */
min: number[],
/**
 * The greatest corner.
 */
max: number[], };

/**
 * A camera that looks along its node's -Z, with +Y up.
 */
export type Camera = {
/**
 * The vertical field of view, in radians.
 */
fov_y: number,
/**
 * Width over height.
 */
aspect: number,
/**
 * The nearest distance drawn, in game units.
 */
near: number,
/**
 * The farthest distance drawn, in game units.
 */
far: number, };

/**
 * Asks what the game would get wrong.
 */
export type Check = {
/**
 * One file, in place of all that is open.
 */
path?: string, };

/**
 * What the game would get wrong.
 */
export type CheckReport = {
/**
 * How many files were checked.
 */
files: number,
/**
 * In order of file and place.
 */
findings: Array<Diagnostic>, };

/**
 * A change to a [`Workspace`].
 */
export type Command = { "command": "edit",
/**
 * The file, within the source.
 */
path: string,
/**
 * If any is refused, none is made.
 */
edits: Array<Edit>, } | { "command": "undo" } | { "command": "redo" } | { "command": "discard" } | { "command": "reapply",
/**
 * A folder to lay over the project first, if it needs one.
 */
mod_folder?: string, } | { "command": "save",
/**
 * A folder to save into from now on, if the project needs one.
 */
mod_folder?: string,
/**
 * The codes of the new errors that the user has agreed to.
 */
allow: Array<string>, };

/**
 * A line through space, as straight steps.
 */
export type Curve = {
/**
 * The points in order. A loop ends with its first point again.
 */
points: number[][],
/**
 * The colour to draw it in.
 */
color: number[], };

/**
 * Asks what there is to show of a file.
 */
export type DescribeFile = {
/**
 * The file.
 */
path: string, };

/**
 * Asks what is open.
 */
export type DescribeProject = Record<symbol, never>;

/**
 * One finding: what the game will do, where, and how to mend it.
 *
 * ```
 * use levelwright_base::Diagnostic;
 *
 * let text = b"0\n3 # boxes\n";
 * let finding = Diagnostic::error("count-mismatch", "the game reads 3 boxes, but the file has none")
 *     .at(text, 2..3)
 *     .help("change the count to 0");
 * assert_eq!(finding.line, Some(2));
 * ```
 */
export type Diagnostic = {
/**
 * How much it matters.
 */
severity: Severity,
/**
 * A stable kebab-case name, which `--allow` silences.
 */
code: string,
/**
 * The file, within its source. A format leaves it empty to mean the file in hand.
 */
path: string,
/**
 * The line in a text file, from 1.
 */
line?: number,
/**
 * The bytes at fault, as offsets into the file as it is stored.
 */
span?: { start: number, end: number, },
/**
 * The field at fault, as `get` and `set` name it.
 */
field?: string,
/**
 * What the game will do.
 */
message: string,
/**
 * How to mend it.
 */
help?: string, };

/**
 * One change to one field.
 */
export type Edit = {
/**
 * Where.
 */
field: Field,
/**
 * What.
 */
action: Action, };

/**
 * A type of file that a level can be written as.
 */
export type ExportFormat = "glb" | "png" | "svg";

/**
 * Asks for a level as a file.
 */
export type ExportLevel = {
/**
 * The level.
 */
scene: SceneName,
/**
 * What to put in.
 */
layers: Layers,
/**
 * The type of file.
 */
format: ExportFormat, };

/**
 * Why a request or a command was not carried out.
 */
export type Failure = {
/**
 * The place and the cause.
 */
message: string, } & ({ "kind": "refused" } | { "kind": "malformed" } | { "kind": "forbidden" } | { "kind": "changed_on_disk" } | { "kind": "new_errors",
/**
 * The errors that `check` would then find.
 */
errors: Array<Diagnostic>, } | { "kind": "mistake",
/**
 * Where the fault starts and ends, in UTF-16 units, as a page counts.
 */
span: [number, number],
/**
 * What may have been meant there.
 */
suggestions: Array<string>, });

/**
 * A dotted path into what `dump` prints, such as `boxes.0.y2`. The empty path is the whole.
 *
 * ```
 * let field = levelwright_core::Field::from("boxes[0].y2");
 * assert_eq!(field.steps(), ["boxes", "0", "y2"]);
 * ```
 */
export type Field = string;

/**
 * The value of a field.
 */
export type Fields = {
/**
 * As in a dump, but that a long part is a record with `$folded`, to be asked for by itself.
 */
value: any, };

/**
 * A file or a folder.
 */
export type FileEntry = {
/**
 * Where it is.
 */
path: string,
/**
 * The last part of its path.
 */
name: string,
/**
 * In bytes.
 */
size: number,
/**
 * Whether it is a folder.
 */
is_folder: boolean,
/**
 * The kind of archive, if it is one.
 */
container: string | null, };

/**
 * What there is to show of a file, besides its fields.
 */
export type FileInfo = {
/**
 * The name of its format.
 */
format: string,
/**
 * In bytes. A file that is absent, and reads as defaults, has none.
 */
size: number | null,
/**
 * Its table of parameters, if its format has one.
 */
parameters: Array<Parameter>,
/**
 * The names of its pictures.
 */
pictures: Array<string>,
/**
 * Its content, if that is text and not too long.
 */
text: string | null, };

/**
 * Asks for the files whose paths have some text in them. Archives are not searched.
 */
export type FindFiles = {
/**
 * The folder to search.
 */
path: string,
/**
 * The text, in any case.
 */
name: string, };

/**
 * A game that Levelwright knows.
 */
export type GameInfo = {
/**
 * Its name in a level's `game`.
 */
id: string,
/**
 * The name that people know.
 */
title: string,
/**
 * The names of its options that are on or off.
 */
switches: Array<string>, };

/**
 * What happens between two keys.
 */
export type Interpolation = "step" | "linear";

/**
 * A group of nodes that are shown or hidden together.
 */
export type Layer = {
/**
 * A lower-case word, which users type to ask for the layer.
 */
name: string,
/**
 * Whether it is drawn and exported. What the game does not draw starts hidden.
 */
visible: boolean, };

/**
 *Names a [`Layer`] of one scene: `scene[id]`.
 */
export type LayerId = number;

/**
 * A choice of a scene's layers, by name.
 */
export type Layers = Array<string> | {
/**
 * Layers to add, or `all`.
 */
with: Array<string>,
/**
 * Layers to leave out.
 */
without: Array<string>, };

/**
 * A level that a game can assemble.
 */
export type Level = {
/**
 * The [`Game::id`].
 */
game: string,
/**
 * A short name to type, unique within the game, such as `town01` or `SCx-7`.
 */
id: string,
/**
 * The name that people know, such as `Mac Anu`.
 */
title: string,
/**
 * What sort of level it is, such as `town`, `course`, `floor` or `unit`.
 */
kind: string,
/**
 * Its main file, within the source.
 */
path: string,
/**
 * The names of its game's options that change it.
 */
options: Array<string>,
/**
 * Its other versions, such as a town's crisis file.
 */
versions?: Array<string>,
/**
 * The other files that are drawn with it.
 */
companions?: Array<string>, };

/**
 * A light. One that has a direction shines along its node's -Z.
 */
export type Light = {
/**
 * How it spreads.
 */
kind: LightKind,
/**
 * Its colour, where 1 is full strength. It may be brighter.
 */
color: number[],
/**
 * How far it reaches, in game units.
 */
range: number | null, };

/**
 * How a light spreads.
 */
export type LightKind = "directional" | "point" | "ambient";

/**
 * Light baked for one instance: `ambient + Σ colour × max(0, normal · direction)`.
 */
export type Lighting = {
/**
 * The light that every face gets, where 1 is full strength.
 */
ambient: number[],
/**
 * Each light's direction (towards it, in the node's space) and colour.
 */
lights: number[][][], };

/**
 * Asks what a folder or an archive holds.
 */
export type ListFolder = {
/**
 * The folder or archive.
 */
path: string, };

/**
 * A point of interest: an enemy, a spawn spot, a dummy, a source of particles.
 */
export type Marker = {
/**
 * A lower-case word for what sort of thing it marks.
 */
kind: string,
/**
 * The colour for a viewer to draw it in.
 */
color: number[],
/**
 * How far the thing spreads, in game units; 0 for a mere point.
 */
radius: number,
/**
 * A picture of the thing.
 */
icon: TextureId | null,
/**
 * A shape that stands in for the thing. Without one, the marker exports as an empty node.
 */
mesh: MeshId | null, };

/**
 * How a surface looks: colour × texture × vertex colour × lightmap.
 */
export type Material = {
/**
 * The game's own name for it, where there is one.
 */
name: string,
/**
 * RGBA as shown on a screen (sRGB), from 0 to 1. All of a scene's colours are so.
 */
color: number[],
/**
 * The picture at [`Primitive::uvs`](crate::Primitive::uvs).
 */
texture: TextureId | null,
/**
 * The light at [`Primitive::lightmap_uvs`](crate::Primitive::lightmap_uvs).
 */
lightmap: TextureId | null,
/**
 * How it covers what is behind it.
 */
blend: Blend,
/**
 * Whether back faces are drawn too.
 */
double_sided: boolean,
/**
 * Whether its light is all baked, so that a viewer should add none.
 */
unlit: boolean,
/**
 * How fast the texture slides, in repeats a second.
 */
scroll: number[],
/**
 * What else the game says about it.
 */
extras: Record<string, any>, };

/**
 *Names a [`Material`] of one scene: `scene[id]`.
 */
export type MaterialId = number;

/**
 *Names a [`Mesh`] of one scene: `scene[id]`.
 */
export type MeshId = number;

/**
 *Names a [`Node`] of one scene: `scene[id]`.
 */
export type NodeId = number;

/**
 * The record that a node was built from, in the terms of `get` and `set`.
 */
export type Origin = {
/**
 * The file's path from the root of the source, through any containers.
 */
file: string,
/**
 * The record's dotted path in the file's dump, such as `boxes.0`; empty for the whole file.
 */
field: string, };

/**
 * What a command did.
 */
export type Outcome = {
/**
 * The state that it left.
 */
status: Status,
/**
 * The files on disk that it wrote.
 */
written: Array<string>, };

export type Outline = { name: string, up: UpAxis, extras: Record<string, any>, layers: Array<Layer>, materials: Array<Material>, warnings: Array<Diagnostic>, nodes: Array<WireNode>, meshes: Array<Array<WirePrimitive>>, textures: Array<WireTexture>, animations: Array<WireAnimation>, };

/**
 * One row of a table of parameters.
 */
export type Parameter = {
/**
 * The path that `get`, `set` and `set --reset` take.
 */
field: string,
/**
 * The game's own name for it.
 */
label: string,
/**
 * Its type, such as `f32`.
 */
type: string,
/**
 * Whether the type is a guess from the value's bits.
 */
guessed: boolean,
/**
 * The value that the game will use.
 */
value: unknown,
/**
 * The value when the file leaves it out, if that is known.
 */
default: unknown,
/**
 * Whether the file sets it.
 */
set: boolean,
/**
 * What it does; empty if that is not known.
 */
meaning: string, };

/**
 * A file that is a table of parameters.
 */
export type ParameterFile = {
/**
 * Its game's id.
 */
game: string,
/**
 * Its path within the source.
 */
path: string, };

/**
 * What is open.
 */
export type ProjectInfo = {
/**
 * The path as the user would type it.
 */
location: string,
/**
 * The path within the source that the user opened.
 */
scope: string,
/**
 * Whether it is the built-in demo.
 */
is_demo: boolean,
/**
 * Whether the scope is one file with fields.
 */
is_document: boolean,
/**
 * The disc's ID, if it has one.
 */
disc_id: string | null,
/**
 * Every game that Levelwright knows.
 */
games: Array<GameInfo>,
/**
 * What games that have no levels offer in their place.
 */
parameter_files: Array<ParameterFile>,
/**
 * The levels in the scope.
 */
levels: Array<Level>,
/**
 * Why any game could not list its levels.
 */
errors: Array<Failure>,
/**
 * Why there are no levels, if there are none.
 */
why_no_levels: Failure | null, };

export type Property = "translation" | "rotation" | "scale" | "weights";

/**
 * Asks for the value of a field.
 */
export type ReadFields = {
/**
 * The file.
 */
path: string,
/**
 * The field; empty for the whole file.
 */
field: Field, };

/**
 * Asks for one of a file's pictures, as a PNG.
 */
export type ReadPicture = {
/**
 * The file.
 */
path: string,
/**
 * The picture's place among those that the file's description names.
 */
index: number, };

/**
 * What was brought back from an earlier run.
 */
export type Restored = {
/**
 * How many unsaved steps.
 */
steps: number,
/**
 * The edited files that have changed on disk since, as the user would type them.
 */
changed: Array<string>, };

/**
 * How a request names a scene.
 */
export type SceneName = {
/**
 * A listed level's game and id, as in `ssx:gari`.
 */
level: string,
/**
 * Which room, from 1, if the level has several.
 */
room: number,
/**
 * Some of the level's options, as the user typed them. A switch is on if it is here.
 */
options: { [key in string]: string }, };

/**
 * How much a finding matters. The graver is the greater.
 */
export type Severity = "note" | "warning" | "error";

/**
 * A list in the bulk: its first word, and how many words it has.
 */
export type Span = [number, number];

/**
 * The state of the edits in progress.
 */
export type Status = {
/**
 * Rises with every command and every change on disk, so it is the key for any cache.
 */
revision: number,
/**
 * Oldest first.
 */
unsaved: Array<UnsavedStep>,
/**
 * Whether there is an undone step.
 */
can_redo: boolean,
/**
 * Whether there is nowhere to save until the user names a mod folder.
 */
needs_mod_folder: boolean,
/**
 * The folder that lies over the game.
 */
mod_folder: string | null,
/**
 * What was brought back from an earlier run, until the first command.
 */
restored: Restored | null,
/**
 * Why the unsaved edits would not outlast this run, if they would not.
 */
recovery_failure: string | null, };

/**
 *Names a [`Texture`] of one scene: `scene[id]`.
 */
export type TextureId = number;

/**
 * Edits to one file that are undone together.
 */
export type UnsavedStep = {
/**
 * The edited file.
 */
path: string,
/**
 * Each edit, in words.
 */
edits: Array<string>,
/**
 * Every file that the step writes.
 */
files: Array<string>,
/**
 * What the user should know about the result.
 */
warnings: Array<Diagnostic>, };

/**
 * The axis that points up. Both conventions are right-handed.
 */
export type UpAxis = "y" | "z";

/**
 * Asks for a scene as the 3D view draws it. Hidden layers come too, so that showing one takes no
 * further request.
 */
export type ViewLevel = SceneName;

export type WireAnimation = { looping: boolean, channels: Array<WireChannel>, };

export type WireChannel = { node: NodeId, property: Property, interpolation: Interpolation, times: Span, values: Span, };

export type WireContent = { "type": "group" } | { "type": "mesh", mesh: MeshId, } | { "type": "curve" } & Curve | { "type": "box" } & Bounds | { "type": "light" } & Light | { "type": "camera" } & Camera | { "type": "marker" } & Marker;

export type WireNode = { name: string, layer: LayerId, parent: NodeId | null, transform: WireTransform, content: WireContent, origin: Origin | null, lighting: Lighting | null, extras: Record<string, any>, };

export type WirePrimitive = { material: MaterialId, indices: Span, positions: Span, normals: Span, colors: Span, uvs: Span, lightmap_uvs: Span, morphs: Array<Span>, extras: Record<string, any>, };

export type WireTexture = { width: number, height: number, wrap: [Wrap, Wrap], pixels: Span, };

export type WireTransform = { translation: number[], rotation: number[], scale: number[], } | { matrix: number[], };

/**
 * What lies beyond a texture's edge.
 */
export type Wrap = "clamp" | "repeat" | "mirror";
