// The shapes of the server's answers, and of what the page's modules hand to each other.

export interface Problem {
  code: string;
  title: string;
  detail: string;
  path?: string;
  offset?: number;
  line?: number;
  column?: number;
}

export interface Format {
  name: string;
  media_type: string;
  extensions: string[];
  read: boolean;
  write: boolean;
  many: boolean;
}

export interface Dtype {
  value: number;
  enum: string;
  name: string;
  kind: string;
  bits: number | null;
  size: number | null;
  field: string;
  is_ref: boolean;
  min: number | string | null;
  max: number | string | null;
  languages: Record<string, { name: string; numpy?: string; type?: string; class?: string } | null>;
  formats: Record<string, string | null>;
}

/** A query parameter of /v1/convert, from the OpenAPI description. */
export interface Option {
  name: string;
  description: string;
  schema: { type: string; enum?: string[]; default?: string | boolean };
}

export interface Catalog {
  formats: Format[];
  dtypes: Dtype[];
  options: Option[];
  warningTitles: Map<string, string>;
}

/** A string where a number would be rounded. */
export type Integer = number | string;

export interface Stats {
  min: Integer | boolean | null;
  max: Integer | boolean | null;
  mean: number | null;
  std: number | null;
  nan: Integer;
  inf: Integer;
  zeros: Integer;
  histogram: Integer[];
}

export interface Tensor {
  name: string | null;
  dtype: string;
  shape: Integer[];
  count: Integer;
  bytes: Integer;
  head: unknown[];
  stats: Stats | null;
}

export interface Inspection {
  format: string;
  warnings: { code: string; detail: string }[];
  metadata: Record<string, string>;
  tensors: Tensor[];
}

export interface Source {
  blob: Blob;
  /** The file's name, until its text is edited. */
  name: string | null;
  /** What the editor shows; null for bytes and for long texts. */
  text: string | null;
}

export type Query = [string, string][];

/** A source, with the options that say how to read it. */
export interface Reading {
  source: Source;
  query: Query;
}

/** A tensor's elements in row-major order. */
export interface Values {
  text(index: number): string;
  /** For colours, so it may round. Null where the elements are no numbers. */
  number: ((index: number) => number) | null;
}

/** Two dimensions of a tensor, with the others fixed. */
export interface Plane {
  rows: number;
  columns: number;
  indexOf(row: number, column: number): number;
}

export interface Range {
  low: number;
  high: number;
}
