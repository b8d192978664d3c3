const PERMISSION_FLAGS = ['--permission', '--experimental-permission'];
const NO_SQLITE = '--no-experimental-sqlite';

/**
 * The flags that turn on this Node's permission model and take away `node:sqlite`, which ignores it. Their spelling
 * changes within major versions, so Node is asked.
 */
export function permissionFlags(): string[] {
  // scripts/start.sh has asked already, unless the bot was started without it.
  const probed = process.env.NODE_PERMISSION_FLAGS?.split(' ');
  const accepts = (flag: string): boolean => probed?.includes(flag) ?? process.allowedNodeEnvironmentFlags.has(flag);
  const permission = PERMISSION_FLAGS.find(accepts);
  if (!permission) throw new Error('This Node has no permission model');
  return [permission, ...[NO_SQLITE].filter(accepts)];
}

/** From Node 23, V8 maps 512 MB for compiled code as writable, and the kernel's memory limit counts all of it. */
export const MAPS_CODE_SPACE: boolean = Number.parseInt(process.versions.node, 10) >= 23;
