import { type ArgumentsHost, Catch, type ExceptionFilter, IntrinsicException } from '@nestjs/common'
import { BlockedError } from '@spillway/core'
import { BlockedException } from '../blocked.exception.ts'
import type { Checkpoints } from '../checkpoints.ts'

/** Carries the result of a limit's `fallback` out of the guard that refused the request. */
export class FallbackResponse extends IntrinsicException {
  constructor(readonly send: () => void) {
    super('The request was answered by a fallback')
  }
}

/** Sends a fallback's result as it is. It stands on the handler, and so before the app's own filters. */
@Catch(FallbackResponse)
class FallbackFilter implements ExceptionFilter {
  catch(response: FallbackResponse): void {
    response.send()
  }
}

/** The one instance, which has no state. */
export const fallbackFilter = new FallbackFilter()

/** Answers the refusals of HTTP requests that none of the app's own filters catches. */
@Catch(BlockedException, BlockedError)
export class RefusalFilter implements ExceptionFilter {
  constructor(private readonly checkpoints: Checkpoints) {}

  catch(exception: BlockedException | BlockedError, host: ArgumentsHost): unknown {
    // On other transports, only a guard or an interceptor of the app's own can have let this out untranslated.
    if (host.getType() !== 'http') return this.checkpoints.messages.report(host, exception.block)
    return this.checkpoints.http!.refuse(host.getArgByIndex<object>(0), exception.block, host.getArgByIndex(1))
  }
}
