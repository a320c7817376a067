extends Reference
## The twin of ../compat.gd, for Godot 3.


static func read_text(path: String) -> String:
	var file := File.new()
	return file.get_as_text() if file.open(path, File.READ) == OK else ""


static func key_of(event: InputEventKey) -> int:
	return event.scancode


static func font() -> Font:
	var label := Label.new()
	var face := label.get_font("font")
	label.free()
	return face


static func text_width(face: Font, text: String) -> float:
	return face.get_string_size(text).x


static func write(canvas: CanvasItem, face: Font, at: Vector2, text: String, ink: Color) -> void:
	canvas.draw_string(face, at.round(), text, ink)


static func still(size: Vector2) -> Viewport:
	var viewport := Viewport.new()
	viewport.size = size
	viewport.usage = Viewport.USAGE_2D
	viewport.render_target_v_flip = true
	viewport.render_target_update_mode = Viewport.UPDATE_ONCE
	viewport.get_texture().flags = Texture.FLAG_FILTER
	return viewport
