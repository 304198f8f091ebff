// A glider gun in endless space, seen through a window. Click to throw a soup in the way of its gliders.
import p5 from "p5";
import { loadPattern, randomBoard, Simulation } from "polylife";

const CELL = 10;
const view = { origin: [-10, -10], shape: [60, 80] }; // y first, as in NumPy
const [rows, columns] = view.shape;
const world = new Simulation({ start: loadPattern("Gosper glider gun") });

new p5((p) => {
  p.setup = () => {
    p.createCanvas(columns * CELL, rows * CELL);
    p.colorMode(p.HSB);
    p.noStroke();
    p.frameRate(30);
  };

  p.draw = () => {
    p.background(228, 58, 9, 0.25); // not quite opaque, so that cells leave trails
    world.read(view).data.forEach((alive, index) => {
      if (!alive) return;
      const [x, y] = [index % columns, Math.floor(index / columns)];
      p.fill((3 * (x + y) + p.frameCount) % 360, 60, 100);
      p.circle((x + 0.5) * CELL, (y + 0.5) * CELL, CELL - 1);
    });
    world.advance();
  };

  p.mousePressed = () => {
    const corner = [p.mouseY, p.mouseX].map((pixels, axis) => Math.floor(pixels / CELL) + view.origin[axis] - 4);
    world.write(corner, randomBoard([8, 8]));
  };
});
