//! This module spreads work over the cores, so that it still fails in the same way every time.

use rayon::prelude::*;

use crate::base::Error;

/// Runs `work` on every core. Of several errors it returns the first in order, whatever the timing.
pub(crate) fn try_each<T: Send>(
    items: impl IntoParallelIterator<Item = T>,
    work: impl Fn(T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    items.into_par_iter().find_map_first(|item| work(item).err()).map_or(Ok(()), Err)
}
