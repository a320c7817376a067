extends RefCounted
## What Godot 3 does otherwise. Its twin is in godot3/.

const TEXT_SIZE = 13


static func read_text(path: String) -> String:
	return FileAccess.get_file_as_string(path)


static func key_of(event: InputEventKey) -> int:
	return event.keycode


static func font() -> Font:
	return ThemeDB.fallback_font


static func text_width(face: Font, text: String) -> float:
	return face.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, TEXT_SIZE).x


static func write(canvas: CanvasItem, face: Font, at: Vector2, text: String, ink: Color) -> void:
	canvas.draw_string(face, at.round(), text, HORIZONTAL_ALIGNMENT_LEFT, -1, TEXT_SIZE, ink)


## A viewport that draws its children once, and keeps the picture.
static func still(size: Vector2) -> Viewport:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(size)
	viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	return viewport
