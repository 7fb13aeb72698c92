import { appendFileSync } from 'node:fs'
import { type Annotation, annotationCommand } from '../../output/annotation.ts'

/** Annotations and a part of the job's summary, when this runs in GitHub Actions. */
export function reportToGitHub(annotations: Annotation[], summary: string, stream: NodeJS.WriteStream): void {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY, GITHUB_WORKSPACE = process.cwd() } = process.env
  if (GITHUB_ACTIONS !== 'true') return
  for (const annotation of annotations) stream.write(`${annotationCommand(annotation, GITHUB_WORKSPACE)}\n`)
  if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, summary)
}
