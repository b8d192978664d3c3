/** The address of the stand-in author of a group's imported memories and reminders, since the files name none. */
export const EARLIER_BOT = 'earlier-bot';
