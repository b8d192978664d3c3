import type { Prompt, ToolDeclaration, Usage } from '../../../backend.ts';
import type { Patience } from '../client.ts';
import type { Adjustment, Answer, Failure } from '../failure.ts';
import type { Reply } from '../reply.ts';
import type { Route } from '../routes.ts';
import type { Step } from '../transcript.ts';

/** What fits one model, in no provider's format. A step's `state` is only for the model that is its `origin`. */
export interface ModelRequest {
  readonly prompt: Prompt;
  readonly steps: readonly Step[];
  readonly tools: readonly ToolDeclaration[];
  readonly outputTokens: number;
  /** What the model turned out to need. */
  readonly adjustments: ReadonlySet<Adjustment>;
  /** Random. It keeps a service on one provider or machine, whose cache is warm and whose signatures are valid. */
  readonly session: string;
}

/**
 * A reply, which may be empty and `isCut` at the output cap; or an HTTP answer that held none, for `classify`; or a
 * failure that is already known.
 */
export type Outcome = { readonly usage?: Usage | undefined } & (
  | { readonly reply: Reply; readonly isCut: boolean }
  | { readonly answer: Answer }
  | { readonly failure: Failure }
);

/** Asks once. It may reject with what `boundedFetch` threw, however wrapped: the caller tells those apart. */
export type Protocol = (request: ModelRequest, route: Route, patience: Patience) => Promise<Outcome>;

/** Goes before the photos that a step's calls opened. */
export const OPENED = '<context>The photos that your tool calls opened.</context>';
/** Stands in for photos when the model has no vision. */
export const UNSEEN =
  '<context>A photo belongs here, but it could not be shown to you. Say so, and do not guess at it.</context>';
