import { existsSync, lstatSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { Problem } from '../../engine/protocol/problem.ts'

/** A checkout can hold a link that leads anywhere, so nothing is written or removed through one. */
export function refuseLinks(root: string, folder: string): void {
  let path = root
  for (const part of relative(root, folder).split(sep).filter(Boolean)) {
    path = join(path, part)
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
      throw new Problem('This is a symbolic link, and modstage does not write through one', {
        place: { file: path },
        fix: 'Replace it with a real folder.',
      })
    }
  }
}

/** Makes `.modstage/` in `root`, where diffs and reports go. It ignores itself in git. */
export function workFolder(root: string): string {
  const folder = join(root, '.modstage')
  refuseLinks(root, folder)
  mkdirSync(folder, { recursive: true })
  if (!existsSync(join(folder, '.gitignore'))) writeFileSync(join(folder, '.gitignore'), '*\n')
  return folder
}

/** Writes a file under `root` in one step: whenever the process is killed, the file is the old one or the new one. */
export function writeWhole(root: string, file: string, content: string | Uint8Array): void {
  refuseLinks(root, dirname(file))
  const draft = join(workFolder(root), `draft-${process.pid}`)
  try {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(draft, content)
    renameSync(draft, file)
  } catch (error) {
    rmSync(draft, { force: true })
    throw new Problem(`This file cannot be written (${(error as NodeJS.ErrnoException).code})`, {
      place: { file },
      fix: 'Check that its folder is writable and that the disk has room.',
    })
  }
}
