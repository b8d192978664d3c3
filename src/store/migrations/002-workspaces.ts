export const workspaces = 'SELECT 1';
