export const MAX_READ_BYTES = 4 * 2 ** 20
/** Claude Code copies a file of any size, but our copy is held in memory. */
export const MAX_COPY_BYTES = 256 * 2 ** 20

/** What stands at a name. A link's `target` is absent when it leads nowhere that the mod may go. */
export type FileNode =
  | { kind: 'dir'; isUnrecorded?: boolean }
  | { kind: 'file'; size: number; read(offset: number, length: number): Buffer; error?: string }
  | { kind: 'link'; target: string | undefined }
  | { kind: 'other' }

export const memoryFile = (bytes: Buffer): FileNode => ({
  kind: 'file',
  size: bytes.length,
  read: (offset, length) => bytes.subarray(offset, offset + length),
})

export const fileError = (code: string): Error => Object.assign(new Error(code), { code })
export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? 'EIO'

/** The code of a look at something that a recording knows of, and does not hold. */
export const UNRECORDED = 'UNRECORDED'
