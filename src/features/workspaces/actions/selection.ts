import type { Message, Turn } from '../../../chat/types.ts';
import type { Records, Workspace } from '../store.ts';

/** Each turn's current workspace. It is pinned when first asked for, so a `/ws use` typed meanwhile redirects nothing. */
export class Selection {
  readonly #pinned = new WeakMap<Message, string | undefined>();

  constructor(private readonly records: Records) {}

  current({ request, actor }: Turn): Workspace | undefined {
    if (!this.#pinned.has(request)) this.#pinned.set(request, this.records.currentId(actor));
    const id = this.#pinned.get(request);
    return id === undefined ? undefined : this.records.get(id);
  }

  choose({ request, actor }: Turn, { id }: Workspace): void {
    this.records.choose(id, actor);
    this.#pinned.set(request, id);
  }
}
