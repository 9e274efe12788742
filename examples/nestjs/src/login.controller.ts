import {
  type CanActivate,
  Controller,
  type ExecutionContext,
  Post,
  UnauthorizedException,
  UseGuards,
} from '@nestjs/common'
import { RateLimit } from '@spillway/nestjs'

/** Stands in for real authentication. */
class PasswordGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    const { body } = context.switchToHttp().getRequest<{ body?: { password?: unknown } }>()
    if (body?.password !== 'open sesame') throw new UnauthorizedException()
    return true
  }
}

@Controller()
export class LoginController {
  // The limit is decided before the guard runs, and a successful login is refunded.
  @Post('login')
  @UseGuards(PasswordGuard)
  @RateLimit({ limit: 3, window: '15m', count: 'failures', banFor: '1h' })
  login() {
    return { signedIn: true }
  }
}
