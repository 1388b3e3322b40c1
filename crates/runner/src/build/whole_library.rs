//! A `bits/stdc++.h` for the compilers that have none, such as Apple's.

use super::cache::Cache;
use super::prerequisites::CacheKey;
use crate::error::{Context, Error};
use std::fs;
use std::path::PathBuf;

const NAME: &str = "bits/stdc++.h";

const HEADERS: &str = "cassert cctype cerrno cfenv cfloat cinttypes climits clocale cmath csetjmp \
    csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype algorithm any array \
    atomic bit bitset charconv chrono compare complex concepts condition_variable deque exception \
    expected filesystem format forward_list fstream functional future initializer_list iomanip ios \
    iosfwd iostream istream iterator limits list locale map memory mutex new numbers numeric \
    optional ostream print queue random ranges ratio regex set source_location span sstream stack \
    stdexcept streambuf string string_view system_error thread tuple type_traits typeindex typeinfo \
    unordered_map unordered_set utility valarray variant vector version";

/// The folder in the cache that holds it.
pub(super) fn folder() -> Result<PathBuf, Error> {
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let text: String = HEADERS.split_whitespace().map(include).collect();
    let (cache, key) = (Cache::open()?, CacheKey::of(&(NAME, &text)));
    if let Some(entry) = cache.find(key, cache.folder()) {
        return Ok(entry.folder);
    }
    let draft = tempfile::tempdir_in(cache.folder());
    let draft = draft.context_at("create a folder in", cache.folder())?;
    let product = draft.path().join("product");
    fs::create_dir_all(product.join("bits"))
        .and_then(|()| fs::write(product.join(NAME), text))
        .context_at("write to", &product)?;
    Ok(cache
        .store(key, cache.folder(), Some(&[]), &product)?
        .folder)
}
