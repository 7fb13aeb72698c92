import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Theme } from '../../../engine/protocol/surface.ts'
import { type ClaudeBuild, PLACEHOLDER_KEY } from './claude-build.ts'

/** `project` is the working folder. */
export type Home = { home: string; project: string }

/** A home that has been through the first-run questions, with a project that it trusts. */
export function makeHome(build: ClaudeBuild, theme: Theme = 'dark'): Home {
  const home = build.makeFolder()
  const project = join(home, 'project')
  mkdirSync(project)
  const settings = {
    theme,
    hasCompletedOnboarding: true,
    // The left key at an empty prompt would move the session to a background process, which outlives this one.
    leftArrowOpensAgents: false,
    copyOnSelect: false,
    customApiKeyResponses: { approved: [PLACEHOLDER_KEY], rejected: [] },
    projects: { [project.replaceAll('\\', '/')]: { hasTrustDialogAccepted: true } },
  }
  writeFileSync(join(home, '.claude.json'), JSON.stringify(settings))
  return { home, project }
}
