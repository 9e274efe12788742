import {
  type CallHandler,
  type CanActivate,
  type ExecutionContext,
  Inject,
  Injectable,
  type NestInterceptor,
  Optional,
} from '@nestjs/common'
import type { Observable } from 'rxjs'
import type { Checkpoints } from './checkpoints.ts'
import { CHECKPOINTS } from './tokens.ts'

/** A class that one app has wired keeps these enhancers in any other app of the process, which may lack the module. */
@Injectable()
export class Enhancer {
  @Optional()
  @Inject(CHECKPOINTS)
  checkpoints?: Checkpoints

  protected guard(context: ExecutionContext, afterGuards: boolean): boolean | Promise<boolean> {
    const { checkpoints } = this
    const plan = checkpoints?.plans.of(context)
    if (!plan) return true
    const guarding = context.getType() === 'http' ? checkpoints!.http! : checkpoints!.messages
    return guarding.guard(context, plan, afterGuards)
  }
}

/** Stands before all other guards. */
export class FirstGuard extends Enhancer implements CanActivate {
  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    return this.guard(context, false)
  }
}

/** Stands after all other guards. A guard costs a request far less than an interceptor does. */
export class LastGuard extends Enhancer implements CanActivate {
  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    return this.guard(context, true)
  }
}

/** Sees how a message ends, which no response tells. */
export class MessageInterceptor extends Enhancer implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> | Promise<Observable<unknown>> {
    return this.checkpoints ? this.checkpoints.messages.intercept(context, next) : next.handle()
  }
}
