// The program that `inChild` starts: a task's name and its arguments in, its result out, as JSON.

import { isFullDisk } from '../base/store/full-disk.ts';
import type { Tasks } from '../operator/backups/in-child.ts';
import { TASKS } from '../operator/backups/tasks.ts';

const tasks: Tasks = {
  ...TASKS,
  // The other tasks run every night, and need not load the features.
  async settle(file, now, present) {
    const [{ settle }, { TABLES }] = await Promise.all([
      import('../operator/backups/settle.ts'),
      import('./features.ts'),
    ]);
    return settle(TABLES, file, now, present);
  },
};

const [name, ...values]: [keyof Tasks, ...unknown[]] = JSON.parse(process.argv[2] ?? '');
try {
  console.log(JSON.stringify({ result: await Reflect.apply(tasks[name], undefined, values) }));
} catch (error) {
  console.log(JSON.stringify({ failure: String(error), full: isFullDisk(error) }));
}
