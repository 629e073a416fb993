"""Packs as db.chgk.info has them, and as their authors type them: «Вопрос 1:», «Ответ:», «Зачёт:»."""
