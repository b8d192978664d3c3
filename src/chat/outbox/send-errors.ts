import { OperatorError } from '../../base/errors.ts';

/** The service refused the message. Sending it again would not help, and may count against the account. */
export class Rejected extends OperatorError {}

/** The message may or may not have arrived. */
export class Unconfirmed extends OperatorError {}
