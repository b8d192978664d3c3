/** `null` removes a key. */
export interface Changes {
  readonly clear: boolean;
  readonly items: [string, string | null][];
}

export interface Keeper {
  /** Before each use. */
  load(): void;
  /** What an item counts for. */
  sizeOf(key: string, value: string | undefined): number;
  /** Before each change. Throws if there is no room, and else gives the change's serial number. */
  admit(area: Area, growth: number): number;
}

/** The contents of one storage, and which of its changes the server has not confirmed. */
export class Area {
  items = new Map<string, string>();
  bytes = 0;
  /** The serial number of each key's latest change. */
  private readonly unsaved = new Map<string, number>();
  private clearedAt = 0;
  private keys: string[] | undefined;

  constructor(private readonly keeper: Keeper) {}

  get isSaved(): boolean {
    return this.unsaved.size === 0 && this.clearedAt === 0;
  }

  /** Only the keys that changed, so that two tabs leave each other's alone. */
  changes(): Changes {
    const items: Changes['items'] = [...this.unsaved.keys()].map((key) => [key, this.items.get(key) ?? null]);
    return { clear: this.clearedAt > 0, items };
  }

  confirm(serial: number): void {
    for (const [key, changedAt] of this.unsaved) if (changedAt <= serial) this.unsaved.delete(key);
    if (this.clearedAt <= serial) this.clearedAt = 0;
  }

  replace(items: readonly [string, string][]): void {
    this.items = new Map(items);
    this.bytes = items.reduce((sum, [key, value]) => sum + this.keeper.sizeOf(key, value), 0);
    this.keys = undefined;
  }

  /** The object that pages use. */
  asStorage(): Storage {
    const read = (): Map<string, string> => {
      this.keeper.load();
      return this.items;
    };
    const put = (key: string, value?: string): true => {
      const old = read().get(key);
      if (value === old) return true;
      const growth = this.keeper.sizeOf(key, value) - this.keeper.sizeOf(key, old);
      this.unsaved.set(key, this.keeper.admit(this, growth));
      this.bytes += growth;
      if (value === undefined) this.items.delete(key);
      else this.items.set(key, value);
      if (value === undefined || old === undefined) this.keys = undefined;
      return true;
    };
    const methods = {
      getItem: (key: unknown) => read().get(String(key)) ?? null,
      setItem: (key: unknown, value: unknown) => void put(String(key), String(value)),
      removeItem: (key: unknown) => void put(String(key)),
      key: (index: number) => {
        const items = read();
        this.keys ??= [...items.keys()];
        return this.keys[index >>> 0] ?? null;
      },
      clear: () => {
        read();
        this.clearedAt = this.keeper.admit(this, -this.bytes);
        this.unsaved.clear();
        this.replace([]);
      },
    };
    const prototype = Object.create(Storage.prototype, {
      ...Object.getOwnPropertyDescriptors(methods),
      length: { get: () => read().size, enumerable: true },
    });
    // As in a browser, an item does not hide a method of the same name.
    const isItem = (key: string | symbol): key is string =>
      typeof key === 'string' && !(key in prototype) && read().has(key);
    return new Proxy(Object.create(prototype), {
      get: (target, key) => (isItem(key) ? this.items.get(key) : target[key]),
      set: (_, key, value) => typeof key === 'string' && put(key, String(value)),
      defineProperty: (_, key, { value }) => typeof key === 'string' && put(key, String(value)),
      deleteProperty: (_, key) => !isItem(key) || put(key),
      has: (target, key) => isItem(key) || key in target,
      ownKeys: () => [...read().keys()].filter(isItem),
      getOwnPropertyDescriptor: (_, key) =>
        isItem(key) ? { value: this.items.get(key), writable: true, enumerable: true, configurable: true } : undefined,
    });
  }
}
