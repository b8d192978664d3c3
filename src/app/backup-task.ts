// The program that `inChild` starts: a task's name and its arguments in, its result out, as JSON.
import { isFullDisk } from '../base/store/full-disk.ts';
import { TASKS } from '../operator/backups/tasks.ts';

const [name, ...values]: [keyof typeof TASKS, ...unknown[]] = JSON.parse(process.argv[2] ?? '');
try {
  console.log(JSON.stringify({ result: await Reflect.apply(TASKS[name], undefined, values) }));
} catch (error) {
  console.log(JSON.stringify({ failure: String(error), full: isFullDisk(error) }));
}
