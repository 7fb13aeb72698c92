import { dirname, join, relative, sep } from 'node:path'

export const WORK_FOLDER = '.modstage'

export const SCHEMA_NAMES = ['story', 'config'] as const
export type SchemaName = (typeof SCHEMA_NAMES)[number]

/** modstage is installed elsewhere on each machine, so editors are pointed at a copy beside the user's files. */
export const schemaFile = (name: SchemaName, root: string): string => join(root, WORK_FOLDER, `${name}.schema.json`)

/** The `$schema` of a `file` that lies under `root`. */
export const schemaReference = (name: SchemaName, root: string, file: string): string =>
  relative(dirname(file), schemaFile(name, root))
    .replaceAll(sep, '/')
    .replace(/^(?!\.\.\/)/, './')
