import type { FeatureWith } from '../feature.ts';
import { sitesFeature } from '../sites/index.ts';
import { workspacesFeature } from '../workspaces/index.ts';
import { createTableAction } from './actions/action.ts';
import { tables } from './data.ts';
import { runAnnouncements } from './jobs.ts';
import { serveTables } from './routes.ts';
import { TableService } from './service.ts';

export { fieldNamed, Question } from './actions/question.ts';
export { findListedTable, type ListedTable, listTables } from './listing.ts';
export { userOf } from './rights.ts';
export type * from './types.ts';
export { ValueReader } from './values.ts';
export type { TableService };

/** Records that a chat keeps together, such as a class fund. */
export const tablesFeature: FeatureWith<TableService> = {
  tables,
  start(core) {
    const workspaces = core.use(workspacesFeature);
    const service = new TableService(core, (id) => typeof workspaces.store.get(id)?.siteFolder === 'string');
    const stopAnnouncing = runAnnouncements(core, service);
    serveTables(core, core.use(sitesFeature), service);
    core.use(sitesFeature).checker.findTablesWith((id) => service.attachedTo(id));
    workspaces.programs.add('table', async (...request) =>
      (await import('./api/programs.ts')).serveProgram(core, service)(...request),
    );
    return {
      api: service,
      actions: [createTableAction(core, service)],
      on: { left: (group, person) => service.memberLeft(group, person) },
      async cleanUp(now, dry) {
        if (!dry) await service.purge(now);
        return {};
      },
      close() {
        stopAnnouncing();
        return service.idle();
      },
    };
  },
};
