// Written by `osier sdk`. Use it with `"lib": ["es2023"]`: there is no DOM, whose names would clash with these.

/** The functions that a script may have. The snake-case names, such as `on_start`, work too. */
interface Behavior {
  OnCreate?(): unknown;
  OnEnable?(): unknown;
  Start?(): unknown;
  FixedUpdate?(dt: number): unknown;
  Update?(dt: number): unknown;
  LateUpdate?(dt: number): unknown;
  OnDisable?(): unknown;
  OnDestroy?(): unknown;
  OnStop?(): unknown;
  /** Any other function can be reached by `node.call`. */
  [name: string]: any;
}
declare var behavior: Behavior;

/** An array, whose arithmetic takes a number or as many numbers. */
interface Numbers extends Array<number> {
  add(other: number | readonly number[]): this;
  sub(other: number | readonly number[]): this;
  mul(other: number | readonly number[]): this;
  div(other: number | readonly number[]): this;
}
interface Vector extends Numbers { x: number; y: number; z: number }
interface Quaternion extends Numbers { x: number; y: number; z: number; w: number }
interface Color extends Numbers { r: number; g: number; b: number; a: number }

interface CanonicalPath {
  (...values: any[]): any;
  [name: string]: CanonicalPath;
}
/** The canonical paths: `game.scene.Level.Door`, `game.rustic` and `game.rustic.files`. */
declare const game: { scene: CanonicalPath; rustic: CanonicalPath; osier: CanonicalPath };

/** Settles after some seconds, when an operation ends, at an event, or at a node's signal. */
declare function wait(seconds?: number): Promise<void>;
declare function wait(operation: Operation): Promise<Status>;
declare function wait(event: string): Promise<any[]>;
declare function wait(node: Node | string, signal: string): Promise<any[]>;

/** Runs a file once for this script, and returns its `module.exports`. */
declare function require(path: string): any;
declare const console: Record<"log" | "info" | "debug" | "warn" | "error", (...values: any[]) => void>;

