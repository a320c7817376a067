// Paints thousands of marks as dots, straight into pixels, which is far quicker than a call for each.

const pixelsByHue = new Map();
let picture = new OffscreenCanvas(1, 1);
let image = new ImageData(1, 1);

function pixelOf(hue) {
  if (!pixelsByHue.has(hue)) {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.fillStyle = hue;
    pen.fillRect(0, 0, 1, 1);
    pixelsByHue.set(hue, new Uint32Array(pen.getImageData(0, 0, 1, 1).data.buffer)[0]);
  }
  return pixelsByHue.get(hue);
}

export function paintSpecks(pen, camera, marks, hueOf, size) {
  const { width, height } = camera;
  if (image.width !== width || image.height !== height)
    [picture, image] = [new OffscreenCanvas(width, height), new ImageData(width, height)];
  const pixels = new Uint32Array(image.data.buffer).fill(0);
  let kind, pixel;
  for (const mark of marks) {
    if (mark.kind !== kind) pixel = pixelOf(hueOf((kind = mark.kind)));
    const left = Math.round(camera.x(mark.x) - size / 2);
    const top = Math.round(camera.y(mark.y) - size / 2);
    if (left < 0 || top < 0 || left + size > width || top + size > height) continue;
    for (let row = top; row < top + size; row++)
      for (let column = left; column < left + size; column++) pixels[row * width + column] = pixel;
  }
  picture.getContext("2d").putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(picture, 0, 0);
}
