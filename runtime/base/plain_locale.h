/* plain_locale.h: a host may have set a locale in which strtod and printf want 1,5 for 1.5. */
#ifndef WITS_RUNTIME_BASE_PLAIN_LOCALE_H
#define WITS_RUNTIME_BASE_PLAIN_LOCALE_H

/* Gives this thread the C locale, until plain_locale_leave is called with the result. */
void *plain_locale_enter(void);
void plain_locale_leave(void *before);

#endif
