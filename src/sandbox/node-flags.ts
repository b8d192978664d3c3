const PERMISSION_FLAGS = ['--permission', '--experimental-permission'];
const NO_SQLITE = '--no-experimental-sqlite';

/**
 * The flags that turn on this Node's permission model and take away `node:sqlite`, which ignores it. Their spelling
 * changes within major versions, so Node is asked. Undefined when it has no permission model.
 */
export function permissionFlags(): string[] | undefined {
  // scripts/start.sh has asked already, unless the bot was started without it.
  const probed = process.env.NODE_PERMISSION_FLAGS?.split(' ');
  const accepts = (flag: string): boolean => probed?.includes(flag) ?? process.allowedNodeEnvironmentFlags.has(flag);
  const permission = PERMISSION_FLAGS.find(accepts);
  return permission ? [permission, ...[NO_SQLITE].filter(accepts)] : undefined;
}
