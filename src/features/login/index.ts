import type { Feature } from '../feature.ts';
import { sitesFeature } from '../sites/index.ts';
import { createLoginAction, createLogoutAction } from './actions.ts';
import { tables } from './data.ts';
import { Members } from './members.ts';
import { LoginPages } from './routes.ts';
import { LoginStore } from './store.ts';

/** Lets a site know which member is visiting it. They prove it by writing to the bot in private. */
export const loginFeature: Feature = {
  tables,
  start(core) {
    const sites = core.use(sitesFeature);
    const store = new LoginStore(core.db);
    const members = new Members(core, store);
    const pages = new LoginPages(core, members, store);
    sites.identifyWith((site, visitor) => members.signedIn(site, visitor));
    sites.addEndpoint('login', (c, visit, rest) => pages.answer(c, visit, rest));
    sites.addBoot(async (visit) => {
      const person = await visit.person();
      return person ? { me: { name: members.nameOf(visit.site, person) } } : {};
    });
    return {
      actions: [createLoginAction(core, sites, members, store), createLogoutAction(store)],
      on: {
        left: (group, person) => store.signOutOfChat(group.id, person.id),
        codeExposed: (code) => store.dropLink(code),
      },
      async cleanUp(now, dry) {
        if (!dry) store.dropExpired(now);
        return {};
      },
    };
  },
};
