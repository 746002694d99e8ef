// The JSON that nn_labs.runtime.plotting makes. Sizes are in points, and null stands for NaN or infinity.
export type Values = (number | null)[];
export type OneOrEach<T> = T | T[];
export type Font = { size: number; weight: string; color: string; rotation?: number };
export type Stroke = { color: string; linestyle: string; linewidth: number; dashes: number[] };
export type Line = Stroke & { x: Values; y: Values };

export interface Marker {
  shape: string;
  size: OneOrEach<number>;
  fill: OneOrEach<string>;
  edge: OneOrEach<string>;
  edgewidth: number;
}

export type Sample = { x: Values; y: Values; rows: Values[] };

export type Mark = {
  label: string;
  zorder: number;
  x: Values;
  y: Values;
  marker?: Marker | null;
  sample?: Sample;
} & (
  | ({ kind: "line" | "hline" | "vline" } & Stroke)
  | { kind: "scatter" }
  | {
      kind: "bar" | "hist";
      width: Values;
      bottom: Values;
      fill: OneOrEach<string>;
      edge: string;
      edgewidth: number;
    }
  | { kind: "area"; y2: Values; fill: string }
  | { kind: "image" | "contourf"; url: string; shape?: number[] }
  | { kind: "contour"; lines: Line[] }
  | {
      kind: "text";
      text: string;
      ha: "left" | "center" | "right";
      va: "top" | "center" | "baseline" | "bottom";
      font: Font;
    }
);

export interface Axis {
  scale: "linear" | "log";
  limits: number[];
  ticks: [number, string][];
  /** Whether the labels are names, which cannot be guessed from their neighbours. */
  named: boolean;
  font: Font;
  grid?: Stroke | null;
}

export interface Legend {
  entries: { label: string; mark: number }[];
  place: number[];
  title: string;
  font: Font;
  frame: boolean;
}

export interface Axes {
  title: string;
  xlabel: string;
  ylabel: string;
  fonts: Record<"title" | "xlabel" | "ylabel", Font>;
  cell: number[];
  frame: boolean;
  aspect: number | null;
  grid: boolean;
  xaxis: Axis;
  yaxis: Axis;
  marks: Mark[];
  legend: Legend | null;
  colorbar: { label: string; colors: string[]; axis: Axis } | null;
}

export type Figure = { size: number[]; title: string; font: Font; axes: Axes[] };

// The rest is in pixels.
export type Box = { x: number; y: number; width: number; height: number };
export type Margins = { left: number; right: number; top: number; bottom: number };
export type Project = (value: number | null) => number;
export type View = Box & { toX: Project; toY: Project };
