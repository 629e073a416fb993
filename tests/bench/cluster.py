"""The knockout's crowd on two workers, PostgreSQL and Redis."""

from contextlib import closing

from tests.bench import knockout
from tests.bench.load import connected
from tests.bench.wire import Spoiled
from tests.support.programs import Postgres, Redis

MEASURES = ("cluster",)
WORKERS = 2


async def run(stage):
    if missing := [program.name for program in (Postgres, Redis) if not program.find()]:
        raise Spoiled(f"install {' and '.join(missing)}, or leave this measure out with --only")
    await stage.take("cluster", measure)


async def measure(stage):
    with closing(Postgres(durable=True).start()) as postgres, closing(Redis().start()) as redis:
        addresses = {"SMENA_DATABASE_URL": postgres.new_database(), "SMENA_REDIS_URL": redis.url}
        with stage.smena(stage.options.players, "--workers", str(WORKERS), **addresses) as smena:
            async with connected(smena.port, smena.players) as phones:
                show = await (await knockout.Show.gather(smena, phones, knockout.UNHURRIED_TURN_S)).start()
                figures = await knockout.moves(stage, show)
                await show.cancel()
                figures |= await knockout.fanout(stage, smena, phones)
    return {f"cluster_{key}": figures[key] for key in ("moves_per_s", "fanout_ms")}
