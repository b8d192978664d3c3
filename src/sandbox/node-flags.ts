const PERMISSION_FLAGS = ['--permission', '--experimental-permission'];
const NO_SQLITE = '--no-experimental-sqlite';

/**
 * The flags that turn on this Node's permission model and take away `node:sqlite`, which ignores it. Their spelling
 * changes within major versions, so Node is asked. Undefined when it has no permission model.
 */
export function permissionFlags(): string[] | undefined {
  const accepts = (flag: string): boolean => process.allowedNodeEnvironmentFlags.has(flag);
  const permission = PERMISSION_FLAGS.find(accepts);
  return permission ? [permission, ...[NO_SQLITE].filter(accepts)] : undefined;
}
