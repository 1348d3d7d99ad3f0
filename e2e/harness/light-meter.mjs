/** Runs in the page. `brightness(...)` gives the relative luminance of a part of the canvas on a grid. */
export function lightMeter() {
  const linear = Array.from({ length: 256 }, (_, value) => (value / 255) ** 2.2);
  window.screenCanvas = () => document.querySelector('canvas[aria-hidden]');
  window.brightness = ([left, top, width, height], columns, rows) => {
    const canvas = screenCanvas();
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return Array.from({ length: columns * rows }, (_, cell) => {
      const x = Math.floor(left + (cell % columns + 0.5) * width / columns);
      const y = Math.floor(top + (Math.floor(cell / columns) + 0.5) * height / rows);
      const at = 4 * (y * canvas.width + x);
      return 0.2126 * linear[data[at]] + 0.7152 * linear[data[at + 1]] + 0.0722 * linear[data[at + 2]];
    });
  };
}
