//! Declarations, from an object file's debug information.

use std::{collections::HashMap, path::Path};

use gimli::{AttributeValue, DwAt, DwarfSections, EndianSlice, LittleEndian, UnitOffset};
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget};

use super::{Declarations, Integer, Named, Routine, Struct, Type};

type Bytes<'a> = EndianSlice<'a, LittleEndian>;
type Entry<'a> = gimli::DebuggingInformationEntry<Bytes<'a>>;

/// No type that the adapter knows is nested this deeply.
const DEPTH_LIMIT: usize = 16;

impl Declarations {
    pub fn read(file: &object::File<'_>) -> anyhow::Result<Declarations> {
        let sections = DwarfSections::load(|section| relocated(file, section.name()))?;
        let dwarf = sections.borrow(|bytes| EndianSlice::new(bytes, LittleEndian));
        let mut declarations = Declarations::default();
        let mut headers = dwarf.units();
        while let Some(header) = headers.next()? {
            let unit = dwarf.unit(header)?;
            Unit::new(unit.unit_ref(&dwarf))?.read_into(&mut declarations)?;
        }
        Ok(declarations)
    }
}

/// In an object file, a reference from one debug section to another is still a relocation.
fn relocated(file: &object::File<'_>, name: &str) -> anyhow::Result<Vec<u8>> {
    let Some(section) = file.section_by_name(name) else { return Ok(Vec::new()) };
    let mut bytes = section.uncompressed_data()?.into_owned();
    for (offset, relocation) in section.relocations() {
        let (start, size) = (offset as usize, usize::from(relocation.size() / 8).min(8));
        if let RelocationTarget::Symbol(symbol) = relocation.target()
            && let Some(place) = bytes.get_mut(start..start + size)
        {
            let value =
                file.symbol_by_index(symbol)?.address().wrapping_add_signed(relocation.addend());
            place.copy_from_slice(&value.to_le_bytes()[..size]);
        }
    }
    Ok(bytes)
}

struct Unit<'a> {
    unit: gimli::UnitRef<'a, Bytes<'a>>,
    top_level: Vec<Entry<'a>>,
    /// The names that typedefs give to structs that have none.
    aliases: HashMap<UnitOffset, String>,
}

fn number(entry: &Entry<'_>, attribute: DwAt) -> Option<u64> {
    entry.attr_value(attribute)?.udata_value()
}

fn is_the_systems(file: String) -> bool {
    Path::new(&file).is_absolute()
}

impl<'a> Unit<'a> {
    fn new(unit: gimli::UnitRef<'a, Bytes<'a>>) -> gimli::Result<Unit<'a>> {
        let mut unit = Unit { unit, top_level: Vec::new(), aliases: HashMap::new() };
        unit.top_level = unit.children(None)?;
        let typedefs = unit.top_level.iter().filter(|entry| entry.tag() == gimli::DW_TAG_typedef);
        let aliases = typedefs
            .filter_map(|alias| Some((unit.type_entry(alias)?.offset(), unit.name(alias)?)));
        unit.aliases = aliases.collect();
        Ok(unit)
    }

    fn children(&self, parent: Option<&Entry<'a>>) -> gimli::Result<Vec<Entry<'a>>> {
        let mut tree = self.unit.unit.entries_tree(parent.map(Entry::offset))?;
        let mut nodes = tree.root()?.children();
        let mut children = Vec::new();
        while let Some(node) = nodes.next()? {
            children.push(node.entry().clone());
        }
        Ok(children)
    }

    fn name(&self, entry: &Entry<'a>) -> Option<String> {
        let name = self.unit.attr_string(entry.attr_value(gimli::DW_AT_name)?).ok()?;
        Some(name.to_string_lossy().into_owned())
    }

    /// As the compiler was given it, which for the submission's own files is a relative path.
    fn file(&self, entry: &Entry<'a>) -> Option<String> {
        let AttributeValue::FileIndex(index) = entry.attr_value(gimli::DW_AT_decl_file)? else {
            return None;
        };
        let header = self.unit.line_program.as_ref()?.header();
        let file = header.file(index)?;
        let text = |value| Some(self.unit.attr_string(value).ok()?.to_string_lossy().into_owned());
        let folder = file.directory(header).filter(|_| file.directory_index() > 0).and_then(text);
        Some(
            Path::new(&folder.unwrap_or_default())
                .join(text(file.path_name())?)
                .display()
                .to_string(),
        )
    }

    /// `None` stands for `void`.
    fn type_entry(&self, entry: &Entry<'a>) -> Option<Entry<'a>> {
        match entry.attr_value(gimli::DW_AT_type)? {
            AttributeValue::UnitRef(offset) => self.unit.entry(offset).ok(),
            _ => None,
        }
    }

    fn struct_key(&self, entry: &Entry<'a>) -> String {
        let name = self.name(entry).or_else(|| self.aliases.get(&entry.offset()).cloned());
        let line = number(entry, gimli::DW_AT_decl_line).unwrap_or_default();
        name.unwrap_or_else(|| format!("at line {line}"))
    }

    fn read_into(&self, declarations: &mut Declarations) -> gimli::Result<()> {
        for entry in &self.top_level {
            match entry.tag() {
                gimli::DW_TAG_structure_type if self.file(entry).is_some_and(is_the_systems) => {}
                gimli::DW_TAG_structure_type => {
                    let Some(size) = number(entry, gimli::DW_AT_byte_size) else { continue };
                    let members = self.named_children(entry, gimli::DW_TAG_member)?;
                    let definition = Struct { size: size as usize, members };
                    declarations.structs.insert(self.struct_key(entry), definition);
                }
                gimli::DW_TAG_subprogram => declarations.routines.push(self.routine(entry)?),
                gimli::DW_TAG_variable if self.name(entry).is_some() => {
                    declarations.variables.push(self.named(entry)?);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn named(&self, entry: &Entry<'a>) -> gimli::Result<Named> {
        let is_bit_field = entry.has_attr(gimli::DW_AT_bit_size);
        Ok(Named {
            name: self.name(entry).unwrap_or_default(),
            kind: if is_bit_field { Type::Other } else { self.type_of(entry, 0)? },
            offset: number(entry, gimli::DW_AT_data_member_location).unwrap_or_default(),
        })
    }

    fn named_children(&self, entry: &Entry<'a>, tag: gimli::DwTag) -> gimli::Result<Vec<Named>> {
        let children = self.children(Some(entry))?;
        children.iter().filter(|child| child.tag() == tag).map(|child| self.named(child)).collect()
    }

    fn routine(&self, entry: &Entry<'a>) -> gimli::Result<Routine> {
        let name = self.name(entry).unwrap_or_default();
        let children = self.children(Some(entry))?;
        let parameters =
            children.iter().filter(|child| child.tag() == gimli::DW_TAG_formal_parameter);
        let spelled: Vec<String> = parameters
            .map(|parameter| self.spell(parameter, &self.name(parameter).unwrap_or_default(), 0))
            .collect();
        Ok(Routine {
            text: self.spell(entry, &format!("{name}({})", spelled.join(", ")), 0),
            name,
            result: self.type_of(entry, 0)?,
            parameters: self.named_children(entry, gimli::DW_TAG_formal_parameter)?,
            is_defined: entry.has_attr(gimli::DW_AT_low_pc),
            is_static: !entry.has_attr(gimli::DW_AT_external),
            file: self.file(entry).unwrap_or_default(),
            line: number(entry, gimli::DW_AT_decl_line).unwrap_or_default() as u32,
            object: 0,
        })
    }

    /// The type that `owner` refers to.
    fn type_of(&self, owner: &Entry<'a>, depth: usize) -> gimli::Result<Type> {
        let Some(entry) = self.type_entry(owner) else { return Ok(Type::Void) };
        let inner = || self.type_of(&entry, depth + 1);
        let size = number(&entry, gimli::DW_AT_byte_size).unwrap_or_default() as usize;
        let encoding = match entry.attr_value(gimli::DW_AT_encoding) {
            Some(AttributeValue::Encoding(encoding)) => encoding,
            _ => gimli::DW_ATE_signed,
        };
        let integer = |is_signed, enumerators| {
            let is_bool = encoding == gimli::DW_ATE_boolean;
            match size {
                1..=8 => Type::Integer(Integer { size, is_signed, is_bool, enumerators }),
                _ => Type::Other,
            }
        };
        Ok(match entry.tag() {
            _ if depth > DEPTH_LIMIT => Type::Other,
            gimli::DW_TAG_typedef
            | gimli::DW_TAG_const_type
            | gimli::DW_TAG_volatile_type
            | gimli::DW_TAG_restrict_type => inner()?,
            gimli::DW_TAG_pointer_type => Type::pointer_to(inner()?),
            gimli::DW_TAG_structure_type => Type::Struct(self.struct_key(&entry)),
            gimli::DW_TAG_array_type => {
                let dimensions = self.children(Some(&entry))?;
                dimensions.iter().rev().fold(inner()?, |element, dimension| {
                    let last = number(dimension, gimli::DW_AT_upper_bound);
                    let length = number(dimension, gimli::DW_AT_count)
                        .or(last.map(|last| last.wrapping_add(1)));
                    Type::Array(Box::new(element), length.unwrap_or_default() as usize)
                })
            }
            gimli::DW_TAG_enumeration_type => integer(true, self.enumerators(&entry)?),
            gimli::DW_TAG_base_type => match encoding {
                gimli::DW_ATE_signed | gimli::DW_ATE_signed_char => integer(true, Vec::new()),
                gimli::DW_ATE_unsigned | gimli::DW_ATE_unsigned_char | gimli::DW_ATE_boolean => {
                    integer(false, Vec::new())
                }
                _ => Type::Other,
            },
            _ => Type::Other,
        })
    }

    fn enumerators(&self, entry: &Entry<'a>) -> gimli::Result<Vec<(i64, String)>> {
        let enumerator = |child: &Entry<'a>| {
            let value = child.attr_value(gimli::DW_AT_const_value)?;
            let value = value.udata_value().map(u64::cast_signed).or(value.sdata_value())?;
            Some((value, self.name(child)?))
        };
        Ok(self.children(Some(entry))?.iter().filter_map(enumerator).collect())
    }

    /// `declarator` after the type that `owner` refers to, as C writes it.
    fn spell(&self, owner: &Entry<'a>, declarator: &str, depth: usize) -> String {
        let entry = if depth <= DEPTH_LIMIT { self.type_entry(owner) } else { None };
        let Some(entry) = entry else {
            return format!("void {declarator}");
        };
        let inner = |declarator: &str| self.spell(&entry, declarator, depth + 1);
        let name = self.name(&entry).unwrap_or_default();
        let text = match entry.tag() {
            gimli::DW_TAG_pointer_type => inner(&format!("*{declarator}")),
            gimli::DW_TAG_array_type => inner(&format!("({declarator})[]")),
            gimli::DW_TAG_subroutine_type => inner(&format!("({declarator})()")),
            gimli::DW_TAG_const_type => format!("const {}", inner(declarator)),
            gimli::DW_TAG_volatile_type | gimli::DW_TAG_restrict_type => inner(declarator),
            gimli::DW_TAG_structure_type => format!("struct {name} {declarator}"),
            gimli::DW_TAG_union_type => format!("union {name} {declarator}"),
            gimli::DW_TAG_enumeration_type => format!("enum {name} {declarator}"),
            _ => format!("{name} {declarator}"),
        };
        text.trim_end().to_owned()
    }
}
