import { DurationFormat } from '@formatjs/intl-durationformat'
import { define } from './define.ts'

define(Intl, { DurationFormat })
