import { STATUS_CODES } from "node:http";

/** An error that is returned to the client as an RFC 9457 document. */
export class Problem extends Error {
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, detail: string) {
    super(detail);
    this.status = status;
    this.code = code;
  }

  toDocument() {
    return { title: STATUS_CODES[this.status], status: this.status, detail: this.message, code: this.code };
  }
}
