import type * as v from 'valibot';
import type { Turn } from '../chat/types.ts';

export interface Image {
  readonly mime: string;
  readonly bytes: Buffer;
}

export interface ToolDeclaration {
  readonly name: string;
  readonly description: string;
  readonly input: v.GenericSchema;
  readonly outward?: boolean | undefined;
}

interface ToolResult {
  readonly text: string;
  readonly images: readonly Image[];
}

/** The actions as the model's tools, bound to one turn and so to one actor. */
export interface Toolbox {
  readonly tools: readonly ToolDeclaration[];
  /** What the tools want the model to know as the turn begins. */
  readonly briefs: readonly string[];
  /** A failure comes back as text that the model can act on. Rejects only when the turn is aborted. */
  call(name: string, input: unknown): Promise<ToolResult>;
}

export type OpenToolbox = (turn: Turn) => Promise<Toolbox>;
