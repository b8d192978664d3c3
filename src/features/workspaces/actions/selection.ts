import type { Slot, Turn } from '../../../chat/types.ts';
import type { Records, Workspace } from '../store.ts';

const pinned: Slot<{ id?: string | undefined }> = () => ({});

/** Each turn's current workspace. It is pinned when first asked for, so a `/ws use` typed meanwhile redirects nothing. */
export class Selection {
  constructor(private readonly records: Records) {}

  current({ state, actor }: Turn): Workspace | undefined {
    const pin = state(pinned);
    if (!('id' in pin)) pin.id = this.records.currentId(actor);
    return pin.id === undefined ? undefined : this.records.get(pin.id);
  }

  choose({ state, actor }: Turn, { id }: Workspace): void {
    this.records.choose(id, actor);
    state(pinned).id = id;
  }
}
