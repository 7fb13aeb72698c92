import { raises, SITES } from '../catalog/sites.ts'
import type { Frame } from '../protocol/frame.ts'
import { glassOf, type ModTheme, soundsOf } from '../protocol/mod-theme.ts'
import type { Props } from './site.ts'
import type { Shared, Stage } from './stage.ts'

const drawsThemes = ({ surface }: Stage): boolean => raises(surface, 'Backdrop')

/** An app attaches after `session.start`, so a theme that is set there is told that nothing draws it yet. */
export function setTheme({ extras, stages }: Shared, plugin: string, attributes: Omit<ModTheme, 'plugin'>): Props {
  extras.setTheme({ ...attributes, plugin })
  const requestId = attributes.backdrop?.scene === undefined ? 'theme' : SITES.Backdrop.requestId
  if (stages.all.some(drawsThemes)) return { isDrawn: true, requestId }
  return { isDrawn: false, requestId, reason: 'the theme waits for a desktop or mobile app to attach' }
}

export function clearTheme({ extras }: Shared): Props {
  const reason = extras.theme ? 'the app has its own look again' : 'there was no theme to clear'
  extras.setTheme(undefined)
  return { isDrawn: false, reason }
}

/** The props of `Backdrop`, while a scene is set. */
export function sceneProps({ extras: { theme } }: Shared): Props | undefined {
  if (theme?.backdrop?.scene === undefined) return undefined
  const { plugin, backdrop, overrideColorScheme } = theme
  return {
    scene: backdrop.scene,
    plugin,
    glass: glassOf(backdrop),
    ...(overrideColorScheme && { overrideColorScheme }),
  }
}

/** As much of the theme as a surface takes: `style` and `sound` are Desktop's alone. */
export function themeOn(stage: Stage): Pick<Frame, 'modTheme'> {
  const { theme } = stage.extras
  if (!theme || !drawsThemes(stage)) return {}
  return { modTheme: stage.surface === 'desktop' ? theme : { ...theme, style: undefined, sound: undefined } }
}

export function themeRemarks(stage: Stage): string[] {
  const { theme } = stage.extras
  if (!theme) return []
  if (!drawsThemes(stage)) return [`${theme.plugin} has set a theme, which only desktop and mobile draw.`]
  const sounds = stage.surface === 'desktop' ? soundsOf(theme) : []
  return sounds.length > 0 ? [`The theme has sounds, which modstage does not play: ${sounds.join(', ')}.`] : []
}
