import type { Page } from './page.ts';

export function installLogin({ boot, haikaru, root, request }: Page): void {
  haikaru.me = boot.me ?? null;
  haikaru.signIn = (): void => location.assign(`${root}_haikaru/login`);
  haikaru.signOut = async (): Promise<void> => {
    await request('login', {});
    location.reload();
  };
}
